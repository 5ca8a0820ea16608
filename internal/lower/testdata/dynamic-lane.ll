; RUN: opaque sm_80

define i32 @f(<2 x i32> %x, i32 %i) {
  %r = extractelement <2 x i32> %x, i32 %i
  ret i32 %r
}

; CHECK: icmp eq i32 %i
; CHECK: %r = select i1
