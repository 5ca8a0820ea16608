target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@totals = internal addrspace(3) global [8 x i32] undef, align 16

define void @scan(i64 %n, ptr addrspace(1) readonly %x, ptr addrspace(1) %out) convergent nounwind {
entry:
  %var = alloca i32, align 4
  %var.1 = alloca i32, align 4
  %totals = getelementptr inbounds [8 x i32], ptr addrspace(3) @totals, i64 0, i64 0
  %laneid = call i32 @llvm.nvvm.read.ptx.sreg.laneid()
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %ashr.pnq = ashr i32 %tid.x, 5
  store i32 0, ptr %var, align 4
  %icmp.n5t = icmp slt i64 0, %n
  %sub.k6x = sub i64 %n, 0
  %icmp.zez = icmp ugt i64 %sub.k6x, 256
  %sub.cex = sub i64 %n, 256
  %select.e39 = select i1 %icmp.zez, i64 %sub.cex, i64 0
  br i1 %icmp.n5t, label %for, label %for.end

for:
  %i = phi i64 [ 0, %entry ], [ %i.next, %for.next ]
  %tid.x.1 = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %sext.nrg = sext i32 %tid.x.1 to i64
  %add.rf4 = add i64 %i, %sext.nrg
  store i32 0, ptr %var.1, align 4
  %icmp.smh = icmp slt i64 %add.rf4, %n
  br i1 %icmp.smh, label %if.then, label %if.end

if.then:
  %ptr.atn = getelementptr inbounds i32, ptr addrspace(1) %x, i64 %add.rf4
  %load.wnj = load i32, ptr addrspace(1) %ptr.atn, align 4
  store i32 %load.wnj, ptr %var.1, align 4
  br label %if.end

if.end:
  %load.es3 = load i32, ptr %var.1, align 4
  %icmp.xr8 = icmp sge i32 %laneid, 1
  %call.hkd = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %load.es3, i32 1, i32 0)
  %add.yay = add i32 %load.es3, %call.hkd
  %select.z8z = select i1 %icmp.xr8, i32 %add.yay, i32 %load.es3
  %icmp.k25 = icmp sge i32 %laneid, 2
  %call.aqm = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %select.z8z, i32 2, i32 0)
  %add.h3t = add i32 %select.z8z, %call.aqm
  %select.cry = select i1 %icmp.k25, i32 %add.h3t, i32 %select.z8z
  %icmp.xf3 = icmp sge i32 %laneid, 4
  %call.azp = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %select.cry, i32 4, i32 0)
  %add.b3v = add i32 %select.cry, %call.azp
  %select.s2t = select i1 %icmp.xf3, i32 %add.b3v, i32 %select.cry
  %icmp.ba7 = icmp sge i32 %laneid, 8
  %call.sj2 = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %select.s2t, i32 8, i32 0)
  %add.h8h = add i32 %select.s2t, %call.sj2
  %select.pen = select i1 %icmp.ba7, i32 %add.h8h, i32 %select.s2t
  %icmp.kzf = icmp sge i32 %laneid, 16
  %call.rqa = call i32 @llvm.nvvm.shfl.sync.up.i32(i32 -1, i32 %select.pen, i32 16, i32 0)
  %add.nz5 = add i32 %select.pen, %call.rqa
  %select.a35 = select i1 %icmp.kzf, i32 %add.nz5, i32 %select.pen
  %icmp.x5j = icmp eq i32 %laneid, 31
  br i1 %icmp.x5j, label %if.then.1, label %if.end.1

if.then.1:
  %sext.s4k = sext i32 %ashr.pnq to i64
  %ptr.hsa = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 %sext.s4k
  store i32 %select.a35, ptr addrspace(3) %ptr.hsa, align 4
  br label %if.end.1

if.end.1:
  call void @llvm.nvvm.barrier0()
  %load.qzb = load i32, ptr %var, align 4
  %ptr.x3p = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 0
  %load.f89 = load i32, ptr addrspace(3) %ptr.x3p, align 4
  %icmp.gpz = icmp slt i32 0, %ashr.pnq
  %add.vcb = add i32 %load.qzb, %load.f89
  %select.ff4 = select i1 %icmp.gpz, i32 %add.vcb, i32 %load.qzb
  %load.qzb.1 = load i32, ptr %var, align 4
  %add.vcb.1 = add i32 %load.qzb.1, %load.f89
  store i32 %add.vcb.1, ptr %var, align 4
  %ptr.n85 = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 1
  %load.pcs = load i32, ptr addrspace(3) %ptr.n85, align 4
  %icmp.xr8.1 = icmp slt i32 1, %ashr.pnq
  %add.x3p = add i32 %select.ff4, %load.pcs
  %select.syp = select i1 %icmp.xr8.1, i32 %add.x3p, i32 %select.ff4
  %load.qzb.2 = load i32, ptr %var, align 4
  %add.v46 = add i32 %load.qzb.2, %load.pcs
  store i32 %add.v46, ptr %var, align 4
  %ptr.d8w = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 2
  %load.nyh = load i32, ptr addrspace(3) %ptr.d8w, align 4
  %icmp.k25.1 = icmp slt i32 2, %ashr.pnq
  %add.xkc = add i32 %select.syp, %load.nyh
  %select.szk = select i1 %icmp.k25.1, i32 %add.xkc, i32 %select.syp
  %load.qzb.3 = load i32, ptr %var, align 4
  %add.hnn = add i32 %load.qzb.3, %load.nyh
  store i32 %add.hnn, ptr %var, align 4
  %ptr.hx3 = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 3
  %load.jds = load i32, ptr addrspace(3) %ptr.hx3, align 4
  %icmp.enp = icmp slt i32 3, %ashr.pnq
  %add.b27 = add i32 %select.szk, %load.jds
  %select.h9b = select i1 %icmp.enp, i32 %add.b27, i32 %select.szk
  %load.qzb.4 = load i32, ptr %var, align 4
  %add.s1v = add i32 %load.qzb.4, %load.jds
  store i32 %add.s1v, ptr %var, align 4
  %ptr.bxt = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 4
  %load.tzh = load i32, ptr addrspace(3) %ptr.bxt, align 4
  %icmp.xf3.1 = icmp slt i32 4, %ashr.pnq
  %add.ytf = add i32 %select.h9b, %load.tzh
  %select.n68 = select i1 %icmp.xf3.1, i32 %add.ytf, i32 %select.h9b
  %load.qzb.5 = load i32, ptr %var, align 4
  %add.ky7 = add i32 %load.qzb.5, %load.tzh
  store i32 %add.ky7, ptr %var, align 4
  %ptr.pj9 = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 5
  %load.ba1 = load i32, ptr addrspace(3) %ptr.pj9, align 4
  %icmp.f2w = icmp slt i32 5, %ashr.pnq
  %add.fze = add i32 %select.n68, %load.ba1
  %select.dg3 = select i1 %icmp.f2w, i32 %add.fze, i32 %select.n68
  %load.qzb.6 = load i32, ptr %var, align 4
  %add.xk5 = add i32 %load.qzb.6, %load.ba1
  store i32 %add.xk5, ptr %var, align 4
  %ptr.a10 = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 6
  %load.tss = load i32, ptr addrspace(3) %ptr.a10, align 4
  %icmp.pm9 = icmp slt i32 6, %ashr.pnq
  %add.rk7 = add i32 %select.dg3, %load.tss
  %select.jk0 = select i1 %icmp.pm9, i32 %add.rk7, i32 %select.dg3
  %load.qzb.7 = load i32, ptr %var, align 4
  %add.gv8 = add i32 %load.qzb.7, %load.tss
  store i32 %add.gv8, ptr %var, align 4
  %ptr.p7q = getelementptr inbounds i32, ptr addrspace(3) %totals, i64 7
  %load.dm9 = load i32, ptr addrspace(3) %ptr.p7q, align 4
  %icmp.xzt = icmp slt i32 7, %ashr.pnq
  %add.xb2 = add i32 %select.jk0, %load.dm9
  %select.rv5 = select i1 %icmp.xzt, i32 %add.xb2, i32 %select.jk0
  %load.qzb.8 = load i32, ptr %var, align 4
  %add.pey = add i32 %load.qzb.8, %load.dm9
  store i32 %add.pey, ptr %var, align 4
  %icmp.smh.1 = icmp slt i64 %add.rf4, %n
  br i1 %icmp.smh.1, label %if.then.2, label %if.end.2

if.then.2:
  %add.q61 = add i32 %select.rv5, %select.a35
  %ptr.wkh = getelementptr inbounds i32, ptr addrspace(1) %out, i64 %add.rf4
  store i32 %add.q61, ptr addrspace(1) %ptr.wkh, align 4
  br label %if.end.2

if.end.2:
  call void @llvm.nvvm.barrier0()
  br label %for.next

for.next:
  %i.next = add nsw i64 %i, 256
  %icmp.wrg = icmp slt i64 %i, %select.e39
  br i1 %icmp.wrg, label %for, label %for.end

for.end:
  ret void
}

declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.read.ptx.sreg.laneid()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.shfl.sync.up.i32(i32, i32, i32, i32)

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{ptr @scan, !"kernel", i32 1, !"reqntidx", i32 256, !"reqntidy", i32 1, !"reqntidz", i32 1}
