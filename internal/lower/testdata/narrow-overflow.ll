; RUN: opaque sm_80

define i1 @f(i8 %byte) {
  %x = trunc i8 %byte to i4
  %both = call { i4, i1 } @llvm.umul.with.overflow.i4(i4 %x, i4 %x)
  %r = extractvalue { i4, i1 } %both, 1
  ret i1 %r
}

; CHECK: zext i4 %x to i8
; CHECK: mul i8
