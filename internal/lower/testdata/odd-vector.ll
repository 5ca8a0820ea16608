; RUN: opaque sm_80

define i32 @f(<2 x i32> %words) {
  %x = trunc <2 x i32> %words to <2 x i12>
  %sum = add <2 x i12> %x, %x
  %bits = bitcast <2 x i12> %sum to i24
  %r = zext i24 %bits to i32
  ret i32 %r
}

; CHECK-COUNT-2: add i12
; CHECK: shl i24 {{.*}}, 12
; CHECK: or i24
