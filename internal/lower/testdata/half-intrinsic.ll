; RUN: opaque sm_80

define half @f(half %x) {
  %r = call half @llvm.floor.f16(half %x)
  ret half %r
}

; CHECK: fpext half %x to float
; CHECK: @llvm.floor.f32
; CHECK: %r = fptrunc float
