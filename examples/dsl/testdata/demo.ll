target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@partials = internal addrspace(3) global [8 x double] undef, align 8

define void @fused(i64 %n, float addrspace(1)* noalias readonly %a, float addrspace(1)* noalias readonly %b, float addrspace(1)* noalias readonly %c, float addrspace(1)* noalias %out, double addrspace(1)* noalias %dot) convergent nounwind {
entry:
  %var = alloca double, align 8
  store double 0.0, double* %var, align 8
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %zext.m6g = zext i32 %ctaid.x to i64
  %mul.p7h = mul i64 %zext.m6g, 256
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext.c62 = zext i32 %tid.x to i64
  %first = add i64 %mul.p7h, %zext.c62
  %nctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %zext.gyf = zext i32 %nctaid.x to i64
  %stride = mul i64 %zext.gyf, 256
  %icmp.tvz = icmp slt i64 %first, %n
  br i1 %icmp.tvz, label %for, label %for.end

for:
  %i = phi i64 [ %first, %entry ], [ %i.next, %for.next ]
  %ptr.avz = getelementptr inbounds float, float addrspace(1)* %a, i64 %i
  %a.i = load float, float addrspace(1)* %ptr.avz, align 4
  %ptr.ke0 = getelementptr inbounds float, float addrspace(1)* %b, i64 %i
  %b.i = load float, float addrspace(1)* %ptr.ke0, align 4
  %ptr.xts = getelementptr inbounds float, float addrspace(1)* %c, i64 %i
  %c.i = load float, float addrspace(1)* %ptr.xts, align 4
  %fcmp.ph0 = fcmp ogt float %a.i, 0.0
  %fmul.zqz = fmul float %a.i, %b.i
  %call.m4d = call float @__nv_expf(float %c.i)
  %fadd.q3y = fadd float %fmul.zqz, %call.m4d
  %select.e39 = select i1 %fcmp.ph0, float %fadd.q3y, float 0.0
  %ptr.cre = getelementptr inbounds float, float addrspace(1)* %out, i64 %i
  store float %select.e39, float addrspace(1)* %ptr.cre, align 4
  %fmul.zqz.1 = fmul float %a.i, %b.i
  %fpext.fys = fpext float %fmul.zqz.1 to double
  %load.qzb = load double, double* %var, align 8
  %fadd.xw8 = fadd double %load.qzb, %fpext.fys
  store double %fadd.xw8, double* %var, align 8
  br label %for.next

for.next:
  %i.next = add nsw i64 %i, %stride
  %icmp.q7q = icmp slt i64 %i.next, %n
  br i1 %icmp.q7q, label %for, label %for.end

for.end:
  %load.qzb.1 = load double, double* %var, align 8
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %lane = urem i32 %thread, 32
  %warp = udiv i32 %thread, 32
  %bitcast.atp = bitcast double %load.qzb.1 to <2 x i32>
  %part.y9w = extractelement <2 x i32> %bitcast.atp, i32 0
  %call.qss = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.y9w, i32 16, i32 31)
  %with.c0b = insertelement <2 x i32> %bitcast.atp, i32 %call.qss, i32 0
  %part.pqq = extractelement <2 x i32> %with.c0b, i32 1
  %call.v4e = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.pqq, i32 16, i32 31)
  %with.gcs = insertelement <2 x i32> %with.c0b, i32 %call.v4e, i32 1
  %bitcast.nja = bitcast <2 x i32> %with.gcs to double
  %fadd.swe = fadd double %load.qzb.1, %bitcast.nja
  %bitcast.fqv = bitcast double %fadd.swe to <2 x i32>
  %part.sqn = extractelement <2 x i32> %bitcast.fqv, i32 0
  %call.r1g = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.sqn, i32 8, i32 31)
  %with.x1p = insertelement <2 x i32> %bitcast.fqv, i32 %call.r1g, i32 0
  %part.vdt = extractelement <2 x i32> %with.x1p, i32 1
  %call.vss = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.vdt, i32 8, i32 31)
  %with.gcs.1 = insertelement <2 x i32> %with.x1p, i32 %call.vss, i32 1
  %bitcast.nja.1 = bitcast <2 x i32> %with.gcs.1 to double
  %fadd.ctb = fadd double %fadd.swe, %bitcast.nja.1
  %bitcast.a3y = bitcast double %fadd.ctb to <2 x i32>
  %part.kpd = extractelement <2 x i32> %bitcast.a3y, i32 0
  %call.dpr = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.kpd, i32 4, i32 31)
  %with.h78 = insertelement <2 x i32> %bitcast.a3y, i32 %call.dpr, i32 0
  %part.ea1 = extractelement <2 x i32> %with.h78, i32 1
  %call.bga = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.ea1, i32 4, i32 31)
  %with.gcs.2 = insertelement <2 x i32> %with.h78, i32 %call.bga, i32 1
  %bitcast.nja.2 = bitcast <2 x i32> %with.gcs.2 to double
  %fadd.ctb.1 = fadd double %fadd.ctb, %bitcast.nja.2
  %bitcast.a3y.1 = bitcast double %fadd.ctb.1 to <2 x i32>
  %part.kpd.1 = extractelement <2 x i32> %bitcast.a3y.1, i32 0
  %call.aay = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.kpd.1, i32 2, i32 31)
  %with.h78.1 = insertelement <2 x i32> %bitcast.a3y.1, i32 %call.aay, i32 0
  %part.ea1.1 = extractelement <2 x i32> %with.h78.1, i32 1
  %call.qhm = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.ea1.1, i32 2, i32 31)
  %with.gcs.3 = insertelement <2 x i32> %with.h78.1, i32 %call.qhm, i32 1
  %bitcast.nja.3 = bitcast <2 x i32> %with.gcs.3 to double
  %fadd.ctb.2 = fadd double %fadd.ctb.1, %bitcast.nja.3
  %bitcast.a3y.2 = bitcast double %fadd.ctb.2 to <2 x i32>
  %part.kpd.2 = extractelement <2 x i32> %bitcast.a3y.2, i32 0
  %call.qg9 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.kpd.2, i32 1, i32 31)
  %with.h78.2 = insertelement <2 x i32> %bitcast.a3y.2, i32 %call.qg9, i32 0
  %part.ea1.2 = extractelement <2 x i32> %with.h78.2, i32 1
  %call.ccf = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.ea1.2, i32 1, i32 31)
  %with.gcs.4 = insertelement <2 x i32> %with.h78.2, i32 %call.ccf, i32 1
  %bitcast.nja.4 = bitcast <2 x i32> %with.gcs.4 to double
  %fadd.ctb.3 = fadd double %fadd.ctb.2, %bitcast.nja.4
  %icmp.ayf = icmp eq i32 %lane, 0
  br i1 %icmp.ayf, label %if.then, label %if.end

if.then:
  %ptr.d9w = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 %warp
  store double %fadd.ctb.3, double addrspace(3)* %ptr.d9w, align 8
  br label %if.end

if.end:
  call void @llvm.nvvm.barrier0()
  %icmp.w06 = icmp eq i32 %thread, 0
  br i1 %icmp.w06, label %if.then.1, label %if.end.1

if.then.1:
  %ptr.s2j = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 1
  %load.nrb = load double, double addrspace(3)* %ptr.s2j, align 8
  %fadd.m82 = fadd double %fadd.ctb.3, %load.nrb
  %ptr.eq7 = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 2
  %load.vrv = load double, double addrspace(3)* %ptr.eq7, align 8
  %fadd.rsj = fadd double %fadd.m82, %load.vrv
  %ptr.txm = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 3
  %load.vvb = load double, double addrspace(3)* %ptr.txm, align 8
  %fadd.x72 = fadd double %fadd.rsj, %load.vvb
  %ptr.vph = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 4
  %load.gmb = load double, double addrspace(3)* %ptr.vph, align 8
  %fadd.c0g = fadd double %fadd.x72, %load.gmb
  %ptr.sv6 = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 5
  %load.wmv = load double, double addrspace(3)* %ptr.sv6, align 8
  %fadd.gh1 = fadd double %fadd.c0g, %load.wmv
  %ptr.f1v = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 6
  %load.cvk = load double, double addrspace(3)* %ptr.f1v, align 8
  %fadd.kza = fadd double %fadd.gh1, %load.cvk
  %ptr.kp8 = getelementptr inbounds [8 x double], [8 x double] addrspace(3)* @partials, i32 0, i32 7
  %load.yp3 = load double, double addrspace(3)* %ptr.kp8, align 8
  %fadd.k1z = fadd double %fadd.kza, %load.yp3
  %atomicrmw.qra = atomicrmw fadd double addrspace(1)* %dot, double %fadd.k1z syncscope("device") monotonic
  br label %if.end.1

if.end.1:
  ret void
}

declare float @__nv_expf(float)
declare void @llvm.nvvm.barrier0()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.shfl.sync.down.i32(i32, i32, i32, i32)

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{void (i64, float addrspace(1)*, float addrspace(1)*, float addrspace(1)*, float addrspace(1)*, double addrspace(1)*)* @fused, !"kernel", i32 1, !"reqntidx", i32 256, !"reqntidy", i32 1, !"reqntidz", i32 1}
