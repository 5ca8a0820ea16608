; BUILD: llc-19 sm_90
; ALSO: folded-bool-to-float

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %b = trunc i32 %t to i1
  %f = sitofp i1 %b to float
  %r = bitcast float %f to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
