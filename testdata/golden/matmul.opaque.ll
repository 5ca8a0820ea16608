target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@a_tile = internal addrspace(3) global [256 x float] undef, align 16
@b_tile = internal addrspace(3) global [256 x float] undef, align 16

define void @matmul(i64 %m, i64 %n, i64 %k, ptr addrspace(1) noalias readonly %a, ptr addrspace(1) noalias readonly %b, ptr addrspace(1) %c) convergent nounwind {
entry:
  %var = alloca float, align 4
  %var.1 = alloca float, align 4
  %var.2 = alloca float, align 4
  %a_tile = getelementptr inbounds [256 x float], ptr addrspace(3) @a_tile, i64 0, i64 0
  %b_tile = getelementptr inbounds [256 x float], ptr addrspace(3) @b_tile, i64 0, i64 0
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %tid.y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %ctaid.y = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %zext.hw0 = zext i32 %ctaid.y to i64
  %ntid.y = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %zext.xxr = zext i32 %ntid.y to i64
  %mul.mbh = mul nuw nsw i64 %zext.hw0, %zext.xxr
  %tid.y.1 = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %zext.j0j = zext i32 %tid.y.1 to i64
  %global.y = add nuw nsw i64 %mul.mbh, %zext.j0j
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %zext.m6g = zext i32 %ctaid.x to i64
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %zext.b08 = zext i32 %ntid.x to i64
  %mul.dsa = mul nuw nsw i64 %zext.m6g, %zext.b08
  %tid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext.c62 = zext i32 %tid.x.1 to i64
  %global.x = add nuw nsw i64 %mul.dsa, %zext.c62
  store float 0.0, ptr %var, align 4
  %icmp.wn1 = icmp slt i64 0, %k
  %sub.zrg = sub i64 %k, 0
  %icmp.kzf = icmp ugt i64 %sub.zrg, 16
  %sub.gj0 = sub i64 %k, 16
  %select.e39 = select i1 %icmp.kzf, i64 %sub.gj0, i64 0
  br i1 %icmp.wn1, label %for, label %for.end

for:
  %i = phi i64 [ 0, %entry ], [ %i.next.1, %for.next ]
  %sext.nrg = sext i32 %tid.x to i64
  %add.rf4 = add i64 %i, %sext.nrg
  store float 0.0, ptr %var.1, align 4
  %icmp.pr4 = icmp slt i64 %global.y, %m
  %icmp.hny = icmp slt i64 %add.rf4, %k
  %and.p7a = and i1 %icmp.pr4, %icmp.hny
  br i1 %and.p7a, label %if.then, label %if.end

if.then:
  %mul.awr = mul i64 %global.y, %k
  %add.f0d = add i64 %mul.awr, %add.rf4
  %ptr.c2r = getelementptr inbounds float, ptr addrspace(1) %a, i64 %add.f0d
  %load.czq = load float, ptr addrspace(1) %ptr.c2r, align 4
  store float %load.czq, ptr %var.1, align 4
  br label %if.end

if.end:
  %mul.a27 = mul i32 %tid.y, 16
  %add.dec = add i32 %mul.a27, %tid.x
  %load.es3 = load float, ptr %var.1, align 4
  %sext.c7t = sext i32 %add.dec to i64
  %ptr.r9c = getelementptr inbounds float, ptr addrspace(3) %a_tile, i64 %sext.c7t
  store float %load.es3, ptr addrspace(3) %ptr.r9c, align 4
  %sext.m00 = sext i32 %tid.y to i64
  %add.xpk = add i64 %i, %sext.m00
  store float 0.0, ptr %var.2, align 4
  %icmp.hny.1 = icmp slt i64 %add.xpk, %k
  %icmp.ytr = icmp slt i64 %global.x, %n
  %and.p4m = and i1 %icmp.hny.1, %icmp.ytr
  br i1 %and.p4m, label %if.then.1, label %if.end.1

if.then.1:
  %mul.s2x = mul i64 %add.xpk, %n
  %add.j26 = add i64 %mul.s2x, %global.x
  %ptr.nvz = getelementptr inbounds float, ptr addrspace(1) %b, i64 %add.j26
  %load.hdn = load float, ptr addrspace(1) %ptr.nvz, align 4
  store float %load.hdn, ptr %var.2, align 4
  br label %if.end.1

if.end.1:
  %mul.a27.1 = mul i32 %tid.y, 16
  %add.dec.1 = add i32 %mul.a27.1, %tid.x
  %load.czy = load float, ptr %var.2, align 4
  %sext.c7t.1 = sext i32 %add.dec.1 to i64
  %ptr.zxe = getelementptr inbounds float, ptr addrspace(3) %b_tile, i64 %sext.c7t.1
  store float %load.czy, ptr addrspace(3) %ptr.zxe, align 4
  call void @llvm.nvvm.barrier0()
  %icmp.hb0 = icmp slt i32 0, 16
  br i1 %icmp.hb0, label %for.1, label %for.end.1

for.1:
  %i.1 = phi i32 [ 0, %if.end.1 ], [ %i.next, %for.next.1 ]
  %mul.a27.2 = mul i32 %tid.y, 16
  %add.p3w = add i32 %mul.a27.2, %i.1
  %sext.q76 = sext i32 %add.p3w to i64
  %ptr.g0z = getelementptr inbounds float, ptr addrspace(3) %a_tile, i64 %sext.q76
  %load.vxc = load float, ptr addrspace(3) %ptr.g0z, align 4
  %mul.sez = mul i32 %i.1, 16
  %add.sz5 = add i32 %mul.sez, %tid.x
  %sext.b38 = sext i32 %add.sz5 to i64
  %ptr.h92 = getelementptr inbounds float, ptr addrspace(3) %b_tile, i64 %sext.b38
  %load.d93 = load float, ptr addrspace(3) %ptr.h92, align 4
  %load.qzb = load float, ptr %var, align 4
  %call.gzt = call float @llvm.fma.f32(float %load.vxc, float %load.d93, float %load.qzb)
  store float %call.gzt, ptr %var, align 4
  br label %for.next.1

for.next.1:
  %i.next = add nsw i32 %i.1, 1
  %icmp.hw9 = icmp slt i32 %i.next, 16
  br i1 %icmp.hw9, label %for.1, label %for.end.1

for.end.1:
  call void @llvm.nvvm.barrier0()
  br label %for.next

for.next:
  %i.next.1 = add nsw i64 %i, 16
  %icmp.wrg = icmp slt i64 %i, %select.e39
  br i1 %icmp.wrg, label %for, label %for.end

for.end:
  %icmp.pr4.1 = icmp slt i64 %global.y, %m
  %icmp.ytr.1 = icmp slt i64 %global.x, %n
  %and.j63 = and i1 %icmp.pr4.1, %icmp.ytr.1
  br i1 %and.j63, label %if.then.2, label %if.end.2

if.then.2:
  %mul.j0v = mul i64 %global.y, %n
  %add.j26.1 = add i64 %mul.j0v, %global.x
  %load.qzb.1 = load float, ptr %var, align 4
  %ptr.s4j = getelementptr inbounds float, ptr addrspace(1) %c, i64 %add.j26.1
  store float %load.qzb.1, ptr addrspace(1) %ptr.s4j, align 4
  br label %if.end.2

if.end.2:
  ret void
}

declare float @llvm.fma.f32(float, float, float)
declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.y()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{ptr @matmul, !"kernel", i32 1, !"reqntidx", i32 16, !"reqntidy", i32 16, !"reqntidz", i32 1}
