; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %x = trunc i32 %t to i1
  %half = lshr i32 %t, 1
  %y = trunc i32 %half to i1
  %pair = call { i1, i1 } @llvm.smul.with.overflow.i1(i1 %x, i1 %y)
  %over = extractvalue { i1, i1 } %pair, 1
  %r = zext i1 %over to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
