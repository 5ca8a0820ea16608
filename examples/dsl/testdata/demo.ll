target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@partials = internal addrspace(3) global [8 x double] undef, align 8

define void @fused(i64 %n, float addrspace(1)* noalias readonly %a, float addrspace(1)* noalias readonly %b, float addrspace(1)* noalias readonly %c, float addrspace(1)* %out, double addrspace(1)* %dot) convergent nounwind {
entry:
  %var = alloca double, align 8
  store double 0.0, double* %var, align 8
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %zext.m6g = zext i32 %ctaid.x to i64
  %mul.x49 = mul i64 %zext.m6g, 256
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext.c62 = zext i32 %tid.x to i64
  %first = add i64 %mul.x49, %zext.c62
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
  %fadd.xbe = fadd float %fmul.zqz, %call.m4d
  %select.e39 = select i1 %fcmp.ph0, float %fadd.xbe, float 0.0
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
  %part.v9g = extractelement <2 x i32> %bitcast.atp, i32 0
  %call.za9 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.v9g, i32 16, i32 31)
  %with.ydd = insertelement <2 x i32> %bitcast.atp, i32 %call.za9, i32 0
  %part.ca9 = extractelement <2 x i32> %with.ydd, i32 1
  %call.qwf = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.ca9, i32 16, i32 31)
  %with.gcs = insertelement <2 x i32> %with.ydd, i32 %call.qwf, i32 1
  %bitcast.nja = bitcast <2 x i32> %with.gcs to double
  %fadd.swe = fadd double %load.qzb.1, %bitcast.nja
  %bitcast.fqv = bitcast double %fadd.swe to <2 x i32>
  %part.nnq = extractelement <2 x i32> %bitcast.fqv, i32 0
  %call.dt7 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.nnq, i32 8, i32 31)
  %with.ccf = insertelement <2 x i32> %bitcast.fqv, i32 %call.dt7, i32 0
  %part.kc1 = extractelement <2 x i32> %with.ccf, i32 1
  %call.p2f = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.kc1, i32 8, i32 31)
  %with.gcs.1 = insertelement <2 x i32> %with.ccf, i32 %call.p2f, i32 1
  %bitcast.nja.1 = bitcast <2 x i32> %with.gcs.1 to double
  %fadd.ctb = fadd double %fadd.swe, %bitcast.nja.1
  %bitcast.a3y = bitcast double %fadd.ctb to <2 x i32>
  %part.gxz = extractelement <2 x i32> %bitcast.a3y, i32 0
  %call.tgx = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.gxz, i32 4, i32 31)
  %with.ac6 = insertelement <2 x i32> %bitcast.a3y, i32 %call.tgx, i32 0
  %part.cwc = extractelement <2 x i32> %with.ac6, i32 1
  %call.k3k = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.cwc, i32 4, i32 31)
  %with.gcs.2 = insertelement <2 x i32> %with.ac6, i32 %call.k3k, i32 1
  %bitcast.nja.2 = bitcast <2 x i32> %with.gcs.2 to double
  %fadd.ctb.1 = fadd double %fadd.ctb, %bitcast.nja.2
  %bitcast.a3y.1 = bitcast double %fadd.ctb.1 to <2 x i32>
  %part.gxz.1 = extractelement <2 x i32> %bitcast.a3y.1, i32 0
  %call.b0e = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.gxz.1, i32 2, i32 31)
  %with.ac6.1 = insertelement <2 x i32> %bitcast.a3y.1, i32 %call.b0e, i32 0
  %part.cwc.1 = extractelement <2 x i32> %with.ac6.1, i32 1
  %call.cjq = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.cwc.1, i32 2, i32 31)
  %with.gcs.3 = insertelement <2 x i32> %with.ac6.1, i32 %call.cjq, i32 1
  %bitcast.nja.3 = bitcast <2 x i32> %with.gcs.3 to double
  %fadd.ctb.2 = fadd double %fadd.ctb.1, %bitcast.nja.3
  %bitcast.a3y.2 = bitcast double %fadd.ctb.2 to <2 x i32>
  %part.gxz.2 = extractelement <2 x i32> %bitcast.a3y.2, i32 0
  %call.mw2 = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.gxz.2, i32 1, i32 31)
  %with.ac6.2 = insertelement <2 x i32> %bitcast.a3y.2, i32 %call.mw2, i32 0
  %part.cwc.2 = extractelement <2 x i32> %with.ac6.2, i32 1
  %call.erc = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %part.cwc.2, i32 1, i32 31)
  %with.gcs.4 = insertelement <2 x i32> %with.ac6.2, i32 %call.erc, i32 1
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
