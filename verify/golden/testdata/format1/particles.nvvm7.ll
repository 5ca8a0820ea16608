target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%Particle = type { [3 x float], [3 x float], i64 }

@text = internal addrspace(1) constant [79 x i8] c"range function continued iteration after function for loop body returned false\00", align 1
@text_1 = internal addrspace(1) constant [13 x i8] c"particles.go\00", align 1
@text_2 = internal addrspace(1) constant [5 x i8] c"Step\00", align 1
@text_3 = internal addrspace(1) constant [19 x i8] c"index out of range\00", align 1
@text_4 = internal addrspace(1) constant [24 x i8] c"nil pointer dereference\00", align 1
@text_5 = internal addrspace(1) constant [14 x i8] c"Particle_move\00", align 1

define void @Step(%Particle addrspace(1)* "gonvvm.slice"="32" %particles, i64 %particles.len, float %dt) convergent nounwind {
entry:
  %var = alloca i32, align 4
  %i = alloca i64, align 8
  store i32 0, i32* %var, align 4
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %threads = zext i32 %ntid.x to i64
  %nctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %zext.gyf = zext i32 %nctaid.x to i64
  %stride = mul i64 %zext.gyf, %threads
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %zext.m6g = zext i32 %ctaid.x to i64
  %mul.jz5 = mul i64 %zext.m6g, %threads
  %zext.c62 = zext i32 %tid.x to i64
  %add.fnz = add i64 %mul.jz5, %zext.c62
  store i64 %add.fnz, i64* %i, align 8
  br label %for

for:
  %load.qx5 = load i64, i64* %i, align 8
  %icmp.hdr = icmp slt i64 %load.qx5, %particles.len
  br i1 %icmp.hdr, label %for.body, label %for.end

for.body:
  %i.1 = load i64, i64* %i, align 8
  %load.qzb = load i32, i32* %var, align 4
  %icmp.mqm = icmp ule i32 %load.qzb, 0
  br i1 %icmp.mqm, label %checked, label %panic

panic:
  %ptr.x4n = getelementptr inbounds [79 x i8], [79 x i8] addrspace(1)* @text, i64 0, i64 0
  %addrspacecast.f8g = addrspacecast i8 addrspace(1)* %ptr.x4n to i8*
  %ptr.ymn = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy = addrspacecast i8 addrspace(1)* %ptr.ymn to i8*
  %ptr.y2m = getelementptr inbounds [5 x i8], [5 x i8] addrspace(1)* @text_2, i64 0, i64 0
  %addrspacecast.tdh = addrspacecast i8 addrspace(1)* %ptr.y2m to i8*
  call void @__assertfail(i8* %addrspacecast.f8g, i8* %addrspacecast.gzy, i32 25, i8* %addrspacecast.tdh, i64 1)
  call void @llvm.trap()
  unreachable

checked:
  %icmp.tz8 = icmp ult i64 %i.1, %particles.len
  br i1 %icmp.tz8, label %checked.1, label %panic.1

panic.1:
  %ptr.qnq = getelementptr inbounds [19 x i8], [19 x i8] addrspace(1)* @text_3, i64 0, i64 0
  %addrspacecast.m28 = addrspacecast i8 addrspace(1)* %ptr.qnq to i8*
  %ptr.ymn.1 = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.1 = addrspacecast i8 addrspace(1)* %ptr.ymn.1 to i8*
  %ptr.y2m.1 = getelementptr inbounds [5 x i8], [5 x i8] addrspace(1)* @text_2, i64 0, i64 0
  %addrspacecast.tdh.1 = addrspacecast i8 addrspace(1)* %ptr.y2m.1 to i8*
  call void @__assertfail(i8* %addrspacecast.m28, i8* %addrspacecast.gzy.1, i32 26, i8* %addrspacecast.tdh.1, i64 1)
  call void @llvm.trap()
  unreachable

checked.1:
  %ptr.r31 = getelementptr inbounds %Particle, %Particle addrspace(1)* %particles, i64 %i.1
  %ptr.zje = getelementptr inbounds %Particle, %Particle addrspace(1)* %ptr.r31, i32 0, i32 1
  %ptr.qwv = getelementptr inbounds [3 x float], [3 x float] addrspace(1)* %ptr.zje, i64 0, i64 2
  %fmul.jy1 = fmul float 0x40239EB860000000, %dt
  %load.h7q = load float, float addrspace(1)* %ptr.qwv, align 4
  %fsub.kxf = fsub float %load.h7q, %fmul.jy1
  store float %fsub.kxf, float addrspace(1)* %ptr.qwv, align 4
  %icmp.tz8.1 = icmp ult i64 %i.1, %particles.len
  br i1 %icmp.tz8.1, label %checked.2, label %panic.2

panic.2:
  %ptr.qnq.1 = getelementptr inbounds [19 x i8], [19 x i8] addrspace(1)* @text_3, i64 0, i64 0
  %addrspacecast.m28.1 = addrspacecast i8 addrspace(1)* %ptr.qnq.1 to i8*
  %ptr.ymn.2 = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.2 = addrspacecast i8 addrspace(1)* %ptr.ymn.2 to i8*
  %ptr.y2m.2 = getelementptr inbounds [5 x i8], [5 x i8] addrspace(1)* @text_2, i64 0, i64 0
  %addrspacecast.tdh.2 = addrspacecast i8 addrspace(1)* %ptr.y2m.2 to i8*
  call void @__assertfail(i8* %addrspacecast.m28.1, i8* %addrspacecast.gzy.2, i32 27, i8* %addrspacecast.tdh.2, i64 1)
  call void @llvm.trap()
  unreachable

checked.2:
  %ptr.r31.1 = getelementptr inbounds %Particle, %Particle addrspace(1)* %particles, i64 %i.1
  %addrspacecast.wem = addrspacecast %Particle addrspace(1)* %ptr.r31.1 to %Particle*
  call void @Particle_move(%Particle* %addrspacecast.wem, float %dt)
  br label %if.end

if.end:
  %load.qx5.1 = load i64, i64* %i, align 8
  %add.xx0 = add nsw i64 %load.qx5.1, %stride
  store i64 %add.xx0, i64* %i, align 8
  br label %for

for.end:
  ret void
}

define internal void @Particle_move(%Particle* %p, float %dt) convergent nounwind {
entry:
  %alloca.mhx = alloca [3 x float], align 4
  %var = alloca i64, align 8
  %icmp.jaf = icmp ne %Particle* %p, null
  br i1 %icmp.jaf, label %checked, label %panic

panic:
  %ptr.kkz = getelementptr inbounds [24 x i8], [24 x i8] addrspace(1)* @text_4, i64 0, i64 0
  %addrspacecast.gdv = addrspacecast i8 addrspace(1)* %ptr.kkz to i8*
  %ptr.ymn = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy = addrspacecast i8 addrspace(1)* %ptr.ymn to i8*
  %ptr.f4r = getelementptr inbounds [14 x i8], [14 x i8] addrspace(1)* @text_5, i64 0, i64 0
  %addrspacecast.hf8 = addrspacecast i8 addrspace(1)* %ptr.f4r to i8*
  call void @__assertfail(i8* %addrspacecast.gdv, i8* %addrspacecast.gzy, i32 12, i8* %addrspacecast.hf8, i64 1)
  call void @llvm.trap()
  unreachable

checked:
  %ptr.gae = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 1
  %load.q38 = load [3 x float], [3 x float]* %ptr.gae, align 4
  store [3 x float] %load.q38, [3 x float]* %alloca.mhx, align 4
  store i64 0, i64* %var, align 8
  br label %for

for:
  %axis = load i64, i64* %var, align 8
  %icmp.ecw = icmp slt i64 %axis, 3
  br i1 %icmp.ecw, label %for.body, label %for.end

for.body:
  %ptr.j06 = getelementptr inbounds [3 x float], [3 x float]* %alloca.mhx, i64 0, i64 %axis
  %v = load float, float* %ptr.j06, align 4
  %icmp.jaf.1 = icmp ne %Particle* %p, null
  br i1 %icmp.jaf.1, label %checked.1, label %panic.1

panic.1:
  %ptr.kkz.1 = getelementptr inbounds [24 x i8], [24 x i8] addrspace(1)* @text_4, i64 0, i64 0
  %addrspacecast.gdv.1 = addrspacecast i8 addrspace(1)* %ptr.kkz.1 to i8*
  %ptr.ymn.1 = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.1 = addrspacecast i8 addrspace(1)* %ptr.ymn.1 to i8*
  %ptr.f4r.1 = getelementptr inbounds [14 x i8], [14 x i8] addrspace(1)* @text_5, i64 0, i64 0
  %addrspacecast.hf8.1 = addrspacecast i8 addrspace(1)* %ptr.f4r.1 to i8*
  call void @__assertfail(i8* %addrspacecast.gdv.1, i8* %addrspacecast.gzy.1, i32 13, i8* %addrspacecast.hf8.1, i64 1)
  call void @llvm.trap()
  unreachable

checked.1:
  %ptr.yc1 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 0
  %icmp.ecw.1 = icmp ult i64 %axis, 3
  br i1 %icmp.ecw.1, label %checked.2, label %panic.2

panic.2:
  %ptr.qnq = getelementptr inbounds [19 x i8], [19 x i8] addrspace(1)* @text_3, i64 0, i64 0
  %addrspacecast.m28 = addrspacecast i8 addrspace(1)* %ptr.qnq to i8*
  %ptr.ymn.2 = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.2 = addrspacecast i8 addrspace(1)* %ptr.ymn.2 to i8*
  %ptr.f4r.2 = getelementptr inbounds [14 x i8], [14 x i8] addrspace(1)* @text_5, i64 0, i64 0
  %addrspacecast.hf8.2 = addrspacecast i8 addrspace(1)* %ptr.f4r.2 to i8*
  call void @__assertfail(i8* %addrspacecast.m28, i8* %addrspacecast.gzy.2, i32 13, i8* %addrspacecast.hf8.2, i64 1)
  call void @llvm.trap()
  unreachable

checked.2:
  %ptr.bjr = getelementptr inbounds [3 x float], [3 x float]* %ptr.yc1, i64 0, i64 %axis
  %fmul.p4v = fmul float %v, %dt
  %load.c0k = load float, float* %ptr.bjr, align 4
  %fadd.de5 = fadd float %load.c0k, %fmul.p4v
  store float %fadd.de5, float* %ptr.bjr, align 4
  %add.qme = add nsw i64 %axis, 1
  store i64 %add.qme, i64* %var, align 8
  br label %for

for.end:
  %icmp.jaf.2 = icmp ne %Particle* %p, null
  br i1 %icmp.jaf.2, label %checked.3, label %panic.3

panic.3:
  %ptr.kkz.2 = getelementptr inbounds [24 x i8], [24 x i8] addrspace(1)* @text_4, i64 0, i64 0
  %addrspacecast.gdv.2 = addrspacecast i8 addrspace(1)* %ptr.kkz.2 to i8*
  %ptr.ymn.3 = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.3 = addrspacecast i8 addrspace(1)* %ptr.ymn.3 to i8*
  %ptr.f4r.3 = getelementptr inbounds [14 x i8], [14 x i8] addrspace(1)* @text_5, i64 0, i64 0
  %addrspacecast.hf8.3 = addrspacecast i8 addrspace(1)* %ptr.f4r.3 to i8*
  call void @__assertfail(i8* %addrspacecast.gdv.2, i8* %addrspacecast.gzy.3, i32 15, i8* %addrspacecast.hf8.3, i64 1)
  call void @llvm.trap()
  unreachable

checked.3:
  %ptr.yc1.1 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 0
  %ptr.qwv = getelementptr inbounds [3 x float], [3 x float]* %ptr.yc1.1, i64 0, i64 2
  %load.h7q = load float, float* %ptr.qwv, align 4
  %fcmp.cyg = fcmp olt float %load.h7q, 0.0
  br i1 %fcmp.cyg, label %if.then, label %if.end

if.then:
  %icmp.jaf.3 = icmp ne %Particle* %p, null
  br i1 %icmp.jaf.3, label %checked.4, label %panic.4

panic.4:
  %ptr.kkz.3 = getelementptr inbounds [24 x i8], [24 x i8] addrspace(1)* @text_4, i64 0, i64 0
  %addrspacecast.gdv.3 = addrspacecast i8 addrspace(1)* %ptr.kkz.3 to i8*
  %ptr.ymn.4 = getelementptr inbounds [13 x i8], [13 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.4 = addrspacecast i8 addrspace(1)* %ptr.ymn.4 to i8*
  %ptr.f4r.4 = getelementptr inbounds [14 x i8], [14 x i8] addrspace(1)* @text_5, i64 0, i64 0
  %addrspacecast.hf8.4 = addrspacecast i8 addrspace(1)* %ptr.f4r.4 to i8*
  call void @__assertfail(i8* %addrspacecast.gdv.3, i8* %addrspacecast.gzy.4, i32 16, i8* %addrspacecast.hf8.4, i64 1)
  call void @llvm.trap()
  unreachable

checked.4:
  %ptr.yc1.2 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 0
  %ptr.qwv.1 = getelementptr inbounds [3 x float], [3 x float]* %ptr.yc1.2, i64 0, i64 2
  %ptr.gae.1 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 1
  %ptr.qwv.2 = getelementptr inbounds [3 x float], [3 x float]* %ptr.gae.1, i64 0, i64 2
  %ptr.yc1.3 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 0
  %ptr.qwv.3 = getelementptr inbounds [3 x float], [3 x float]* %ptr.yc1.3, i64 0, i64 2
  %load.h7q.1 = load float, float* %ptr.qwv.3, align 4
  %fsub.nqz = fsub float -0.0, %load.h7q.1
  %ptr.gae.2 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 1
  %ptr.qwv.4 = getelementptr inbounds [3 x float], [3 x float]* %ptr.gae.2, i64 0, i64 2
  %load.h7q.2 = load float, float* %ptr.qwv.4, align 4
  %fsub.nqz.1 = fsub float -0.0, %load.h7q.2
  store float %fsub.nqz, float* %ptr.qwv.1, align 4
  store float %fsub.nqz.1, float* %ptr.qwv.2, align 4
  %ptr.ds7 = getelementptr inbounds %Particle, %Particle* %p, i32 0, i32 2
  %load.mxg = load i64, i64* %ptr.ds7, align 8
  %add.g60 = add i64 %load.mxg, 1
  store i64 %add.g60, i64* %ptr.ds7, align 8
  br label %if.end

if.end:
  ret void
}

declare void @__assertfail(i8*, i8*, i32, i8*, i64) convergent nounwind
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.trap()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{void (%Particle addrspace(1)*, i64, float)* @Step, !"kernel", i32 1}
