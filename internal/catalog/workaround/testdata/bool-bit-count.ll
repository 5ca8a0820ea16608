; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %b = trunc i32 %t to i1
  %n = call i1 @llvm.cttz.i1(i1 %b, i1 false)
  %r = zext i1 %n to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
