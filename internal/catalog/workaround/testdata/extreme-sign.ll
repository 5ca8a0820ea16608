; BUILD: llc-19 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %bits = or i32 %t, 2143289344
  %hidden = call i32 @llvm.nvvm.move.i32(i32 %bits)
  %nan = bitcast i32 %hidden to float
  %size = call float @llvm.fabs.f32(float %nan)
  %y = call float @llvm.maxnum.f32(float %size, float -2.0)
  %below = fcmp olt float %y, 0.0
  %r = select i1 %below, i32 111, i32 222
  store i32 %r, ptr addrspace(1) %own
  ret void
}
