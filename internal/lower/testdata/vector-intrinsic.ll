; RUN: opaque sm_80

define <2 x i32> @f(<2 x i32> %x) {
  %r = call <2 x i32> @llvm.ctpop.v2i32(<2 x i32> %x)
  ret <2 x i32> %r
}

; CHECK-COUNT-2: call i32 @llvm.ctpop.i32
