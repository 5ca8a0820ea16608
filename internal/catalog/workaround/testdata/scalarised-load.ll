; BUILD: llc-16 sm_80,llc-14 sm_80

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %at = getelementptr i32, ptr addrspace(1) %own, i32 32
  %bytes = load <4 x i8>, ptr addrspace(1) %at
  %last = extractelement <4 x i8> %bytes, i32 3
  %low = trunc i8 %last to i4
  %square = mul i4 %low, %low
  %r = sext i4 %square to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
