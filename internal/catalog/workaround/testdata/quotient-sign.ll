; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %bits = shl i32 %t, 31
  %zero = bitcast i32 %bits to float
  %root = call float @llvm.sqrt.f32(float %zero)
  %y = fdiv float 3.0, %root
  %below = fcmp olt float %y, 0.0
  %r = select i1 %below, i32 111, i32 222
  store i32 %r, ptr addrspace(1) %own
  ret void
}
