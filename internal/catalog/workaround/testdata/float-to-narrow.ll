; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %n = and i32 %t, 3
  %f = uitofp i32 %n to float
  %g = fmul float %f, 0.5
  %b = fptoui float %g to i1
  %r = zext i1 %b to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
