; BUILD: llc-14 sm_61
; PTX: callseq 0\n(\s*//.*\n)*\s*(\$?L|})

; It stands for any function of another module that does not return.
declare i32 @vprintf(ptr, ptr)

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %wrong = icmp ugt i32 %t, 99
  br i1 %wrong, label %fail, label %wait

fail:
  %n = call i32 @vprintf(ptr null, ptr null) noreturn
  unreachable

wait:
  call void @llvm.nvvm.barrier0()
  ret void
}
