; RUN: nvvm7 sm_90

define i32 @f() {
  %r = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  ret i32 %r
}

; CHECK: asm {{.*}}"mov.u32 $0, %cluster_ctarank;"
