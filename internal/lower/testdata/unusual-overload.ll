; RUN: opaque sm_80

define { i128, i1 } @f(i128 %x, i128 %y) {
  %r = call { i128, i1 } @llvm.umul.with.overflow.i128(i128 %x, i128 %y)
  ret { i128, i1 } %r
}

; CHECK: zext i128 %x to i256
; CHECK: mul i256
