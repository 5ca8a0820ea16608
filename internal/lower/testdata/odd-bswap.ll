; RUN: opaque sm_80

define i128 @f(i128 %wide) {
  %x = trunc i128 %wide to i80
  %swapped = call i80 @llvm.bswap.i80(i80 %x)
  %r = zext i80 %swapped to i128
  ret i128 %r
}

; CHECK-COUNT-2: call i64 @llvm.bswap.i64
