; RUN: opaque sm_80

define i32 @f(i32 %word) {
  %x = trunc i32 %word to i24
  %turned = call i24 @llvm.fshl.i24(i24 %x, i24 %x, i24 %x)
  %r = zext i24 %turned to i32
  ret i32 %r
}

; CHECK: urem i24 %x, 24
; CHECK: shl i24 %x
; CHECK: lshr i24 %x
; CHECK: %turned = or i24
