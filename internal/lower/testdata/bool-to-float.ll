; RUN: opaque sm_80

define float @f(i1 %x) {
  %r = sitofp i1 %x to float
  ret float %r
}

; CHECK: %r = select i1 %x, float -1.0{{.*}}, float 0.0
