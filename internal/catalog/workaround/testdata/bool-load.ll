; BUILD: llc-22 sm_90

@s = addrspace(3) global [64 x i8] undef

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %at = getelementptr i8, ptr addrspace(3) @s, i32 %tid
  %b = trunc i32 %t to i1
  store i1 %b, ptr addrspace(3) %at
  %c = load volatile i1, ptr addrspace(3) %at
  store i8 5, ptr addrspace(3) %at
  %r = zext i1 %c to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
