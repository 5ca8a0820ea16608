; RUN: opaque sm_80

define i128 @f(ptr %p) {
  %r = load volatile i128, ptr %p
  ret i128 %r
}

; CHECK-COUNT-2: load volatile i64
