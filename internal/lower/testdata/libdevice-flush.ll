; RUN: opaque sm_80

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}

define float @f(float %x) {
  %r = call float @__nv_expf(float %x)
  ret float %r
}

; CHECK: .ftz
; CHECK: @__nv_expf
; CHECK: .ftz
