; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %word = load i32, ptr addrspace(1) %mem
  %x = trunc i32 %word to i24
  %n = trunc i32 %t to i24
  %y = call i24 @llvm.fshl.i24(i24 %x, i24 %x, i24 %n)
  %r = zext i24 %y to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
