; RUN: opaque sm_80

define <2 x bfloat> @f(<2 x float> %x) {
  %r = fptrunc <2 x float> %x to <2 x bfloat>
  ret <2 x bfloat> %r
}

; CHECK: cvt.rn.bf16x2.f32
