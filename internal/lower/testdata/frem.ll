; RUN: opaque sm_80

define float @f(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}

; CHECK: %r = call float @__nv_fmodf(float %x, float %y)
