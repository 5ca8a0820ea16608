; RUN: opaque sm_80

define i8 @f(float %x) {
  %r = fptosi float %x to i8
  ret i8 %r
}

; CHECK: %fptosi.{{[0-9a-z]+}} = fptosi
; CHECK-NEXT: %r = trunc
