; RUN: nvvm7 sm_80

define float @f(float %x) {
  %r = fneg float %x
  ret float %r
}

; CHECK: %r = fsub float -0.0{{.*}}, %x
