; RUN: opaque sm_80 hide

define float @f(float %x) {
  %below = fcmp olt float %x, 0.0
  %above = fcmp ogt float %x, 0.0
  %small = fcmp olt float %x, 1.0
  %r = select i1 %below, float %x, float 0.0
  ret float %r
}

; CHECK: @llvm.nvvm.move.i32
; CHECK-NEXT: [[X:%.+]] = bitcast i32
; CHECK-NEXT: %below = fcmp olt float [[X]], 0.0
; CHECK-NEXT: %above = fcmp ogt float %x, 0.0
; CHECK-NEXT: %small = fcmp olt float %x, 1.0
