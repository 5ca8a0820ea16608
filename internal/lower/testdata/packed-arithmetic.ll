; RUN: opaque sm_90

define <2 x bfloat> @f(<2 x bfloat> %x) {
  %r = fadd <2 x bfloat> %x, %x
  ret <2 x bfloat> %r
}

; CHECK: add.rn.bf16x2
