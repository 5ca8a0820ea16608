; RUN: opaque sm_80

define i32 @f(i32 %x) {
  %low = shl nsw i32 %x, 3
  %top = shl nsw i32 %low, 31
  ret i32 %top
}

; CHECK: %low = shl nsw i32
; CHECK: %top = shl i32
