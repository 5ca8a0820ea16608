; RUN: nvvm7 sm_80

define <{ i8, i16 }> @f(ptr %p) {
  %r = load <{ i8, i16 }>, ptr %p, align 4
  ret <{ i8, i16 }> %r
}

; CHECK: load i8, i8* %{{.*}}, align 4
; CHECK: load i16, i16* %{{.*}}, align 1
