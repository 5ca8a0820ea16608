; RUN: opaque sm_80

define ptx_kernel void @k(ptr noalias %written, ptr noalias %read) {
  %x = load i32, ptr %read
  store i32 %x, ptr %written
  call void @llvm.nvvm.barrier0()
  ret void
}

; CHECK: @k(ptr %written, ptr noalias %read)
