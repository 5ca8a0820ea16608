; RUN: opaque sm_80

define float @f(float %x, float %y) {
  %r = call float @llvm.maxnum.f32(float %x, float %y)
  ret float %r
}

; CHECK: @llvm.maxnum.f32(float %x, float %y)
; CHECK-NEXT: bitcast
; CHECK-NEXT: call i32
