; RUN: opaque sm_80

define bfloat @f(bfloat %x) {
  %r = fdiv bfloat %x, %x
  ret bfloat %r
}

; CHECK: define i16 @f(i16 %x)
; CHECK: fdiv float
