; RUN: opaque sm_80

@other = alias void (), ptr @f

define void @f() {
  call void @llvm.nvvm.barrier0()
  ret void
}

; CHECK-NOT: alias
; CHECK: define void @f(
; CHECK: define void @other(
