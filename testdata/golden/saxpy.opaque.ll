target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

define void @saxpy(i64 %n, float %a, ptr addrspace(1) noalias readonly %x, ptr addrspace(1) %y) convergent nounwind {
entry:
  %nctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %zext.gyf = zext i32 %nctaid.x to i64
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %zext.b08 = zext i32 %ntid.x to i64
  %stride = mul nuw nsw i64 %zext.gyf, %zext.b08
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %zext.m6g = zext i32 %ctaid.x to i64
  %ntid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %zext.b08.1 = zext i32 %ntid.x.1 to i64
  %mul.dsa = mul nuw nsw i64 %zext.m6g, %zext.b08.1
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext.c62 = zext i32 %tid.x to i64
  %global.x = add nuw nsw i64 %mul.dsa, %zext.c62
  %icmp.ytr = icmp slt i64 %global.x, %n
  br i1 %icmp.ytr, label %for, label %for.end

for:
  %i = phi i64 [ %global.x, %entry ], [ %i.next, %for.next ]
  %ptr.j5e = getelementptr inbounds float, ptr addrspace(1) %x, i64 %i
  %load.w96 = load float, ptr addrspace(1) %ptr.j5e, align 4
  %fmul.qrf = fmul float %a, %load.w96
  %ptr.vzq = getelementptr inbounds float, ptr addrspace(1) %y, i64 %i
  %load.kf8 = load float, ptr addrspace(1) %ptr.vzq, align 4
  %fadd.v4a = fadd float %fmul.qrf, %load.kf8
  %ptr.vzq.1 = getelementptr inbounds float, ptr addrspace(1) %y, i64 %i
  store float %fadd.v4a, ptr addrspace(1) %ptr.vzq.1, align 4
  br label %for.next

for.next:
  %i.next = add nsw i64 %i, %stride
  %icmp.q7q = icmp slt i64 %i.next, %n
  br i1 %icmp.q7q, label %for, label %for.end

for.end:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{ptr @saxpy, !"kernel", i32 1}
