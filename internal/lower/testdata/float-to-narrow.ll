; RUN: opaque sm_80

define i8 @f(float %x) {
  %r = fptosi float %x to i8
  ret i8 %r
}

; CHECK: [[WORD:%.+]] = fptosi float %x to i32
; CHECK-NEXT: %r = trunc i32 [[WORD]] to i8
