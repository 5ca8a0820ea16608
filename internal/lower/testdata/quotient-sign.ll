; RUN: nvvm7 sm_80

define float @f(float %x, float %y) {
  %third = fdiv float %x, 3.0
  %r = fdiv float %third, %y
  ret float %r
}

; CHECK: %third = fdiv float %x
; CHECK-NEXT: fdiv float %third, %y
; CHECK-NEXT: bitcast
; CHECK-NEXT: @llvm.nvvm.move.i32
