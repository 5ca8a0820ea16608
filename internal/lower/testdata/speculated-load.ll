; RUN: nvvm7 sm_80 hide

define ptr @f(ptr %p) {
  %r = load ptr, ptr %p
  ret ptr %r
}

; CHECK: ptrtoint
; CHECK-NEXT: asm sideeffect "", "=l,0"
; CHECK-NEXT: inttoptr
; CHECK: %r = load
