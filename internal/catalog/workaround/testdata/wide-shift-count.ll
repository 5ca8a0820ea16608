; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %t64 = zext i32 %t to i64
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %high = shl i64 %t64, 32
  %far = or i64 %high, 4
  store volatile i64 %far, ptr addrspace(1) %mem
  %n = load volatile i64, ptr addrspace(1) %mem
  %count = trunc i64 %n to i32
  %fits = icmp ult i64 %n, 32
  %moved = shl i32 %t, %count
  %r = select i1 %fits, i32 %moved, i32 0
  store i32 %r, ptr addrspace(1) %own
  ret void
}
