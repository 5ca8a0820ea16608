target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [256 x float] undef, align 16

define void @reduce(i64 %n, float addrspace(1)* noalias readonly %x, float addrspace(1)* %sums) convergent nounwind {
entry:
  %var = alloca float, align 4
  store float 0.0, float* %var, align 4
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
  %load.qzb = load float, float* %var, align 4
  %ptr.j5e = getelementptr inbounds float, float addrspace(1)* %x, i64 %i
  %load.w96 = load float, float addrspace(1)* %ptr.j5e, align 4
  %fadd.mc8 = fadd float %load.qzb, %load.w96
  store float %fadd.mc8, float* %var, align 4
  br label %for.next

for.next:
  %i.next = add nsw i64 %i, %stride
  %icmp.q7q = icmp slt i64 %i.next, %n
  br i1 %icmp.q7q, label %for, label %for.end

for.end:
  %tile = getelementptr inbounds [256 x float], [256 x float] addrspace(3)* @tile, i64 0, i64 0
  %tid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %load.qzb.1 = load float, float* %var, align 4
  %sext.nrg = sext i32 %tid.x.1 to i64
  %ptr.t49 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg
  store float %load.qzb.1, float addrspace(3)* %ptr.t49, align 4
  call void @llvm.nvvm.barrier0()
  %icmp.caz = icmp slt i32 %tid.x.1, 128
  br i1 %icmp.caz, label %if.then, label %if.end

if.then:
  %sext.nrg.1 = sext i32 %tid.x.1 to i64
  %ptr.t49.1 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.1
  %load.tx2 = load float, float addrspace(3)* %ptr.t49.1, align 4
  %add.xdy = add i32 %tid.x.1, 128
  %sext.wjv = sext i32 %add.xdy to i64
  %ptr.b11 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.wjv
  %load.v0a = load float, float addrspace(3)* %ptr.b11, align 4
  %fadd.rbn = fadd float %load.tx2, %load.v0a
  %sext.nrg.2 = sext i32 %tid.x.1 to i64
  %ptr.t49.2 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.2
  store float %fadd.rbn, float addrspace(3)* %ptr.t49.2, align 4
  br label %if.end

if.end:
  call void @llvm.nvvm.barrier0()
  %icmp.kcz = icmp slt i32 %tid.x.1, 64
  br i1 %icmp.kcz, label %if.then.1, label %if.end.1

if.then.1:
  %sext.nrg.3 = sext i32 %tid.x.1 to i64
  %ptr.t49.3 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.3
  %load.tx2.1 = load float, float addrspace(3)* %ptr.t49.3, align 4
  %add.w7y = add i32 %tid.x.1, 64
  %sext.ccv = sext i32 %add.w7y to i64
  %ptr.e1a = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.ccv
  %load.j27 = load float, float addrspace(3)* %ptr.e1a, align 4
  %fadd.y8d = fadd float %load.tx2.1, %load.j27
  %sext.nrg.4 = sext i32 %tid.x.1 to i64
  %ptr.t49.4 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.4
  store float %fadd.y8d, float addrspace(3)* %ptr.t49.4, align 4
  br label %if.end.1

if.end.1:
  call void @llvm.nvvm.barrier0()
  %icmp.jbz = icmp slt i32 %tid.x.1, 32
  br i1 %icmp.jbz, label %if.then.2, label %if.end.2

if.then.2:
  %sext.nrg.5 = sext i32 %tid.x.1 to i64
  %ptr.t49.5 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.5
  %load.tx2.2 = load float, float addrspace(3)* %ptr.t49.5, align 4
  %add.bey = add i32 %tid.x.1, 32
  %sext.bvr = sext i32 %add.bey to i64
  %ptr.wnf = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.bvr
  %load.jg6 = load float, float addrspace(3)* %ptr.wnf, align 4
  %fadd.j55 = fadd float %load.tx2.2, %load.jg6
  %sext.nrg.6 = sext i32 %tid.x.1 to i64
  %ptr.t49.6 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.6
  store float %fadd.j55, float addrspace(3)* %ptr.t49.6, align 4
  br label %if.end.2

if.end.2:
  call void @llvm.nvvm.barrier0()
  %icmp.kzf = icmp slt i32 %tid.x.1, 16
  br i1 %icmp.kzf, label %if.then.3, label %if.end.3

if.then.3:
  %sext.nrg.7 = sext i32 %tid.x.1 to i64
  %ptr.t49.7 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.7
  %load.tx2.3 = load float, float addrspace(3)* %ptr.t49.7, align 4
  %add.g7e = add i32 %tid.x.1, 16
  %sext.v7b = sext i32 %add.g7e to i64
  %ptr.qpn = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.v7b
  %load.dmp = load float, float addrspace(3)* %ptr.qpn, align 4
  %fadd.c30 = fadd float %load.tx2.3, %load.dmp
  %sext.nrg.8 = sext i32 %tid.x.1 to i64
  %ptr.t49.8 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.8
  store float %fadd.c30, float addrspace(3)* %ptr.t49.8, align 4
  br label %if.end.3

if.end.3:
  call void @llvm.nvvm.barrier0()
  %icmp.ba7 = icmp slt i32 %tid.x.1, 8
  br i1 %icmp.ba7, label %if.then.4, label %if.end.4

if.then.4:
  %sext.nrg.9 = sext i32 %tid.x.1 to i64
  %ptr.t49.9 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.9
  %load.tx2.4 = load float, float addrspace(3)* %ptr.t49.9, align 4
  %add.wm6 = add i32 %tid.x.1, 8
  %sext.rwk = sext i32 %add.wm6 to i64
  %ptr.jxd = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.rwk
  %load.qpv = load float, float addrspace(3)* %ptr.jxd, align 4
  %fadd.dhk = fadd float %load.tx2.4, %load.qpv
  %sext.nrg.10 = sext i32 %tid.x.1 to i64
  %ptr.t49.10 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.10
  store float %fadd.dhk, float addrspace(3)* %ptr.t49.10, align 4
  br label %if.end.4

if.end.4:
  call void @llvm.nvvm.barrier0()
  %icmp.xf3 = icmp slt i32 %tid.x.1, 4
  br i1 %icmp.xf3, label %if.then.5, label %if.end.5

if.then.5:
  %sext.nrg.11 = sext i32 %tid.x.1 to i64
  %ptr.t49.11 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.11
  %load.tx2.5 = load float, float addrspace(3)* %ptr.t49.11, align 4
  %add.rq2 = add i32 %tid.x.1, 4
  %sext.k3k = sext i32 %add.rq2 to i64
  %ptr.hp6 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.k3k
  %load.wak = load float, float addrspace(3)* %ptr.hp6, align 4
  %fadd.d5d = fadd float %load.tx2.5, %load.wak
  %sext.nrg.12 = sext i32 %tid.x.1 to i64
  %ptr.t49.12 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.12
  store float %fadd.d5d, float addrspace(3)* %ptr.t49.12, align 4
  br label %if.end.5

if.end.5:
  call void @llvm.nvvm.barrier0()
  %icmp.k25 = icmp slt i32 %tid.x.1, 2
  br i1 %icmp.k25, label %if.then.6, label %if.end.6

if.then.6:
  %sext.nrg.13 = sext i32 %tid.x.1 to i64
  %ptr.t49.13 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.13
  %load.tx2.6 = load float, float addrspace(3)* %ptr.t49.13, align 4
  %add.scr = add i32 %tid.x.1, 2
  %sext.shv = sext i32 %add.scr to i64
  %ptr.d11 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.shv
  %load.bx9 = load float, float addrspace(3)* %ptr.d11, align 4
  %fadd.tpq = fadd float %load.tx2.6, %load.bx9
  %sext.nrg.14 = sext i32 %tid.x.1 to i64
  %ptr.t49.14 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.14
  store float %fadd.tpq, float addrspace(3)* %ptr.t49.14, align 4
  br label %if.end.6

if.end.6:
  call void @llvm.nvvm.barrier0()
  %icmp.xr8 = icmp slt i32 %tid.x.1, 1
  br i1 %icmp.xr8, label %if.then.7, label %if.end.7

if.then.7:
  %sext.nrg.15 = sext i32 %tid.x.1 to i64
  %ptr.t49.15 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.15
  %load.tx2.7 = load float, float addrspace(3)* %ptr.t49.15, align 4
  %add.k6d = add i32 %tid.x.1, 1
  %sext.b2b = sext i32 %add.k6d to i64
  %ptr.dzs = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.b2b
  %load.vy6 = load float, float addrspace(3)* %ptr.dzs, align 4
  %fadd.f2y = fadd float %load.tx2.7, %load.vy6
  %sext.nrg.16 = sext i32 %tid.x.1 to i64
  %ptr.t49.16 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.16
  store float %fadd.f2y, float addrspace(3)* %ptr.t49.16, align 4
  br label %if.end.7

if.end.7:
  %icmp.gpz = icmp eq i32 %tid.x.1, 0
  br i1 %icmp.gpz, label %if.then.8, label %if.end.8

if.then.8:
  %ctaid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %sext.nrg.17 = sext i32 %tid.x.1 to i64
  %ptr.t49.17 = getelementptr inbounds float, float addrspace(3)* %tile, i64 %sext.nrg.17
  %load.tx2.8 = load float, float addrspace(3)* %ptr.t49.17, align 4
  %sext.jdk = sext i32 %ctaid.x.1 to i64
  %ptr.w61 = getelementptr inbounds float, float addrspace(1)* %sums, i64 %sext.jdk
  store float %load.tx2.8, float addrspace(1)* %ptr.w61, align 4
  br label %if.end.8

if.end.8:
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
!1 = !{void (i64, float addrspace(1)*, float addrspace(1)*)* @reduce, !"kernel", i32 1, !"reqntidx", i32 256, !"reqntidy", i32 1, !"reqntidz", i32 1}
