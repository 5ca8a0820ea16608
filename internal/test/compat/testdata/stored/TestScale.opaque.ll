target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @scale(float %a, ptr addrspace(1) %x) convergent nounwind {
entry:
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %sext.nrg = sext i32 %tid.x to i64
  %ptr.pw0 = getelementptr inbounds float, ptr addrspace(1) %x, i64 %sext.nrg
  %load.kmz = load float, ptr addrspace(1) %ptr.pw0, align 4
  %fmul.q13 = fmul float %load.kmz, %a
  %sext.nrg.1 = sext i32 %tid.x to i64
  %ptr.pw0.1 = getelementptr inbounds float, ptr addrspace(1) %x, i64 %sext.nrg.1
  store float %fmul.q13, ptr addrspace(1) %ptr.pw0.1, align 4
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{ptr @scale, !"kernel", i32 1}
