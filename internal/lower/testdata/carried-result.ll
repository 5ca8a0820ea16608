; RUN: nvvm7 sm_80

define half @f(float %x) {
  %r = fptrunc float %x to half
  ret half %r
}

; CHECK: cvt.rn.f16.f32
