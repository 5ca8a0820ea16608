; BUILD: llc-19 sm_90
; PTX: sqrt\.approx

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %x = uitofp i32 %t to float
  %root = call float @__nv_sqrtf(float %x)
  %r = bitcast float %root to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
