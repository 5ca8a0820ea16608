; RUN: nvvm7 sm_80

define i32 @f(ptr %p) {
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK: %[[P:.+]] = bitcast i8* %p to i32*
; CHECK-NEXT: %r = load i32, i32* %[[P]], align 4
