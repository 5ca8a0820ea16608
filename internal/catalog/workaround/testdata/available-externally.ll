; BUILD: llc-22 sm_90
; PTX: \.extern .*primes

@primes = available_externally addrspace(1) constant [2 x i32] [i32 2, i32 3]

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %i = and i32 %t, 1
  %at = getelementptr i32, ptr addrspace(1) @primes, i32 %i
  %r = load i32, ptr addrspace(1) %at
  store i32 %r, ptr addrspace(1) %own
  ret void
}
