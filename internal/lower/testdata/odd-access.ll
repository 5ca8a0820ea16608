; RUN: opaque sm_80

define i64 @f(ptr %p) {
  %x = load i48, ptr %p, align 8
  %r = zext i48 %x to i64
  ret i64 %r
}

; CHECK-NOT: load i48
; CHECK: load i32
; CHECK: load i16
