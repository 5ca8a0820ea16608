; RUN: nvvm7 sm_80

define i1 @f() {
  %a = fdiv float 0.0, 0.0
  %b = fdiv float 0.0, 0.0
  %r = fcmp oeq float %a, %b
  ret i1 %r
}

; CHECK: @llvm.nvvm.move.i32
; CHECK-NEXT: [[A:%.+]] = bitcast i32
; CHECK-NEXT: %r = fcmp oeq float [[A]], %b
