; RUN: opaque sm_80

define i128 @f(i128 %x, i128 %y) {
  %r = udiv i128 %x, %y
  ret i128 %r
}

; CHECK-NOT: udiv i128
; CHECK: phi i128
; CHECK-NOT: udiv i128
