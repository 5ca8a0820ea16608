; RUN: nvvm7 sm_80

define <2 x i32> @f(<2 x i32> %x, <2 x i32> %y) {
  %mask = xor <2 x i32> %x, splat (i32 -1)
  %rest = and <2 x i32> %y, %mask
  %r = sub <2 x i32> splat (i32 -1), %rest
  ret <2 x i32> %r
}

define i64 @g(i64 %x) {
  %r = xor i64 %x, -1
  ret i64 %r
}

; CHECK: %mask = xor <2 x i32> %x, <i32 -1, i32 -1>
; CHECK: @llvm.nvvm.move.i32(i32 -1)
; CHECK: xor i32
; CHECK: asm "not.b64 $0, $1;"
