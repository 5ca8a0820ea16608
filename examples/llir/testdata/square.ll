target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @square(i32 %n, float addrspace(1)* %x, float addrspace(1)* %y) {
entry:
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %mul.rtf = mul i32 %ctaid.x, %ntid.x
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %add.eah = add i32 %mul.rtf, %tid.x
  %icmp.smh = icmp ult i32 %add.eah, %n
  br i1 %icmp.smh, label %body, label %exit

body:
  %ptr.tzf = getelementptr float, float addrspace(1)* %x, i32 %add.eah
  %load.k5r = load float, float addrspace(1)* %ptr.tzf, align 4
  %fmul.tk0 = fmul float %load.k5r, %load.k5r
  %ptr.fxe = getelementptr float, float addrspace(1)* %y, i32 %add.eah
  store float %fmul.tk0, float addrspace(1)* %ptr.fxe, align 4
  br label %exit

exit:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{void (i32, float addrspace(1)*, float addrspace(1)*)* @square, !"kernel", i32 1}
