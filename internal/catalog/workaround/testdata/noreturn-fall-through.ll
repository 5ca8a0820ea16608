; BUILD: llc-14 sm_61
; PTX: callseq 0\n(\s*//.*\n)*\s*(\$?L|})

declare void @__assertfail(ptr, ptr, i32, ptr, i64) noreturn

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %wrong = icmp ugt i32 %t, 99
  br i1 %wrong, label %fail, label %wait

fail:
  call void @__assertfail(ptr null, ptr null, i32 1, ptr null, i64 1) noreturn
  unreachable

wait:
  call void @llvm.nvvm.barrier0()
  ret void
}
