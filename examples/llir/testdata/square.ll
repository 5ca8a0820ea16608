target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @square(i32 %n, float addrspace(1)* %x, float addrspace(1)* %y) {
entry:
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %mul.pkf = mul i32 %ctaid.x, %ntid.x
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %add.gpe = add i32 %mul.pkf, %tid.x
  %icmp.smh = icmp ult i32 %add.gpe, %n
  br i1 %icmp.smh, label %body, label %exit

body:
  %ptr.m99 = getelementptr float, float addrspace(1)* %x, i32 %add.gpe
  %load.rsh = load float, float addrspace(1)* %ptr.m99, align 4
  %fmul.p3c = fmul float %load.rsh, %load.rsh
  %ptr.vym = getelementptr float, float addrspace(1)* %y, i32 %add.gpe
  store float %fmul.p3c, float addrspace(1)* %ptr.vym, align 4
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
