target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@local = internal addrspace(3) global [256 x i32] undef, align 16

define void @histogram(i64 %n, ptr addrspace(1) noalias readonly %bytes, ptr addrspace(1) %counts) convergent nounwind {
entry:
  %local = getelementptr inbounds [256 x i32], ptr addrspace(3) @local, i64 0, i64 0
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %icmp.zez = icmp slt i32 %tid.x, 256
  %icmp.gpz = icmp slt i32 0, %ntid.x
  %and.gwy = and i1 %icmp.zez, %icmp.gpz
  %sub.vdp = sub i32 256, %tid.x
  %icmp.w7c = icmp ugt i32 %sub.vdp, %ntid.x
  %sub.vdp.1 = sub i32 256, %ntid.x
  %select.rf2 = select i1 %icmp.w7c, i32 %sub.vdp.1, i32 %tid.x
  br i1 %and.gwy, label %for, label %for.end

for:
  %i = phi i32 [ %tid.x, %entry ], [ %i.next, %for.next ]
  %sext.fs0 = sext i32 %i to i64
  %ptr.mmx = getelementptr inbounds i32, ptr addrspace(3) %local, i64 %sext.fs0
  store i32 0, ptr addrspace(3) %ptr.mmx, align 4
  br label %for.next

for.next:
  %i.next = add nsw i32 %i, %ntid.x
  %icmp.wrg = icmp slt i32 %i, %select.rf2
  br i1 %icmp.wrg, label %for, label %for.end

for.end:
  call void @llvm.nvvm.barrier0()
  %nctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %zext.gyf = zext i32 %nctaid.x to i64
  %ntid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %zext.b08 = zext i32 %ntid.x.1 to i64
  %stride = mul nuw nsw i64 %zext.gyf, %zext.b08
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %zext.m6g = zext i32 %ctaid.x to i64
  %ntid.x.2 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %zext.b08.1 = zext i32 %ntid.x.2 to i64
  %mul.dsa = mul nuw nsw i64 %zext.m6g, %zext.b08.1
  %tid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext.c62 = zext i32 %tid.x.1 to i64
  %global.x = add nuw nsw i64 %mul.dsa, %zext.c62
  %icmp.ytr = icmp slt i64 %global.x, %n
  br i1 %icmp.ytr, label %for.1, label %for.end.1

for.1:
  %i.1 = phi i64 [ %global.x, %for.end ], [ %i.next.1, %for.next.1 ]
  %ptr.a99 = getelementptr inbounds i8, ptr addrspace(1) %bytes, i64 %i.1
  %load.ncf = load i8, ptr addrspace(1) %ptr.a99, align 1
  %zext.k85 = zext i8 %load.ncf to i64
  %ptr.tw3 = getelementptr inbounds i32, ptr addrspace(3) %local, i64 %zext.k85
  %atomicrmw.bma = atomicrmw add ptr addrspace(3) %ptr.tw3, i32 1 syncscope("device") monotonic
  br label %for.next.1

for.next.1:
  %i.next.1 = add nsw i64 %i.1, %stride
  %icmp.ydg = icmp slt i64 %i.next.1, %n
  br i1 %icmp.ydg, label %for.1, label %for.end.1

for.end.1:
  call void @llvm.nvvm.barrier0()
  %tid.x.2 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %ntid.x.3 = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %icmp.zez.1 = icmp slt i32 %tid.x.2, 256
  %icmp.gpz.1 = icmp slt i32 0, %ntid.x.3
  %and.gwy.1 = and i1 %icmp.zez.1, %icmp.gpz.1
  %sub.vdp.2 = sub i32 256, %tid.x.2
  %icmp.w7c.1 = icmp ugt i32 %sub.vdp.2, %ntid.x.3
  %sub.vdp.3 = sub i32 256, %ntid.x.3
  %select.rf2.1 = select i1 %icmp.w7c.1, i32 %sub.vdp.3, i32 %tid.x.2
  br i1 %and.gwy.1, label %for.2, label %for.end.2

for.2:
  %i.2 = phi i32 [ %tid.x.2, %for.end.1 ], [ %i.next.2, %for.next.2 ]
  %sext.qsj = sext i32 %i.2 to i64
  %ptr.yjd = getelementptr inbounds i32, ptr addrspace(3) %local, i64 %sext.qsj
  %load.v5g = load i32, ptr addrspace(3) %ptr.yjd, align 4
  %zext.ks4 = zext i32 %load.v5g to i64
  %sext.qsj.1 = sext i32 %i.2 to i64
  %ptr.x5n = getelementptr inbounds i64, ptr addrspace(1) %counts, i64 %sext.qsj.1
  %atomicrmw.wq2 = atomicrmw add ptr addrspace(1) %ptr.x5n, i64 %zext.ks4 syncscope("device") monotonic
  br label %for.next.2

for.next.2:
  %i.next.2 = add nsw i32 %i.2, %ntid.x.3
  %icmp.dwn = icmp slt i32 %i.2, %select.rf2.1
  br i1 %icmp.dwn, label %for.2, label %for.end.2

for.end.2:
  ret void
}

declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{ptr @histogram, !"kernel", i32 1, !"maxntidx", i32 1024, !"maxntidy", i32 1, !"maxntidz", i32 1}
