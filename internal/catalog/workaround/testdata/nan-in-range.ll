; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %odd = and i32 %t, 1
  %bits = mul i32 %odd, 2143289344
  %f = bitcast i32 %bits to float
  %x = call float @llvm.nvvm.move.float(float %f)
  %y = call float @llvm.nvvm.sin.approx.f(float %x)
  %within = fcmp olt float %y, 1.5
  %r = select i1 %within, i32 5, i32 9
  store i32 %r, ptr addrspace(1) %own
  ret void
}
