; RUN: nvvm7 sm_80

define [2 x i32] @f(ptr byval([4 x i32]) %p) {
  %r = load [2 x i32], ptr %p
  ret [2 x i32] %r
}

; CHECK-COUNT-2: load i32,
