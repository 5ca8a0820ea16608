; RUN: opaque sm_80

define float @f(float %x) {
  %r = call float @llvm.fmuladd.f32(float %x, float %x, float %x)
  ret float %r
}

; CHECK: %r = call float @llvm.fma.f32(
