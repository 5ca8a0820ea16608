; RUN: opaque sm_80

define i1 @f(ptr %p) {
  %r = load i1, ptr %p
  store i1 true, ptr %p
  ret i1 %r
}

; CHECK: load i8,
; CHECK: store i8
