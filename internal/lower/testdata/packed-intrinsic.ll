; RUN: opaque sm_80

define <2 x bfloat> @f(<2 x bfloat> %x) {
  %r = call <2 x bfloat> @llvm.fma.v2bf16(<2 x bfloat> %x, <2 x bfloat> %x, <2 x bfloat> %x)
  ret <2 x bfloat> %r
}

; CHECK: fma.rn.bf16x2
