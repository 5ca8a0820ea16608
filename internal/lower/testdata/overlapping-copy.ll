; RUN: opaque sm_80

define void @f(ptr %from, ptr %to) {
  %v = load <32 x i32>, ptr %from, align 8
  store <32 x i32> %v, ptr %to, align 8
  ret void
}

; CHECK: load <32 x i32>
; CHECK: @llvm.nvvm.move.i32
; CHECK: insertelement
; CHECK: store <32 x i32>
