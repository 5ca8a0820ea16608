; RUN: nvvm7 sm_80

define void @f(ptr %p, i64 %x) {
  store i64 %x, ptr %p, align 1
  ret void
}

; CHECK: [[X:%.+]] = call i64 @llvm.nvvm.move.i64(i64 %x)
; CHECK: store i64 [[X]]
