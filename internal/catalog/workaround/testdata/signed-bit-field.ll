; BUILD: llc-16 sm_80,llc-14 sm_80

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr [2 x i32], ptr addrspace(1) %p, i32 %tid
  %at = getelementptr i32, ptr addrspace(1) %own, i32 64
  %x = load volatile i64, ptr addrspace(1) %at
  %high = ashr i64 %x, 40
  %r = and i64 %high, 4294967295
  store i64 %r, ptr addrspace(1) %own
  ret void
}
