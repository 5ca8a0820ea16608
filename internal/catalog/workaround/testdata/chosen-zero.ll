; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %bits = shl i32 %t, 31
  store volatile i32 %bits, ptr addrspace(1) %own
  %x = load volatile float, ptr addrspace(1) %own
  %below = fcmp olt float %x, 0.0
  %r = select i1 %below, float %x, float 0.0
  store float %r, ptr addrspace(1) %own
  ret void
}
