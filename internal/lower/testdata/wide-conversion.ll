; RUN: opaque sm_80

define float @f(i128 %x) {
  %r = uitofp i128 %x to float
  ret float %r
}

; CHECK-NOT: uitofp i128
; CHECK: uitofp i64
