; RUN: opaque sm_80

define void @f() {
entry:
  br label %later
later:
  %slot = alloca i32
  store volatile i32 0, ptr %slot
  ret void
}

; CHECK: entry:
; CHECK-NEXT: %slot = alloca i32, align 4
; CHECK: later:
