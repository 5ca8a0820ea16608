; RUN: opaque sm_80

define void @f(i1 %c, ptr %p) {
entry:
  br i1 %c, label %a, label %b
a:
  store volatile i32 1, ptr %p
  br label %b
b:
  %again = load volatile i1, ptr %p
  br i1 %again, label %a, label %end
end:
  ret void
}

; CHECK: phi i32
; CHECK: switch i32
