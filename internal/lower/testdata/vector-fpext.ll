; RUN: opaque sm_80

define <2 x double> @f(<2 x float> %x) {
  %r = fpext <2 x float> %x to <2 x double>
  ret <2 x double> %r
}

; CHECK-COUNT-2: fpext float
