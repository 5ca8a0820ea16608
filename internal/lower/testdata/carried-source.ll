; RUN: opaque sm_80

define float @f(bfloat %x) {
  %r = fpext bfloat %x to float
  ret float %r
}

; CHECK: zext i16 %x to i32
; CHECK: shl i32 {{.*}}, 16
; CHECK: bitcast i32 {{.*}} to float
