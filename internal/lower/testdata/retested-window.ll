; RUN: nvvm7 sm_80

define i1 @f(ptr %p) {
  %r = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  ret i1 %r
}

; CHECK: @llvm.nvvm.isspacep.shared
; CHECK-NEXT: asm "{ .reg .pred %in; isspacep.shared %in, $1;
; CHECK-NEXT: icmp ne
; CHECK-NEXT: or i1
