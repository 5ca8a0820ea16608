; RUN: opaque sm_80

define float @f(float %x) {
  %r = call float @llvm.exp.f32(float %x)
  ret float %r
}

; CHECK: %r = call float @__nv_expf(float %x)
