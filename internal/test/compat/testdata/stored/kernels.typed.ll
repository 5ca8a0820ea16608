target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@text = internal addrspace(1) constant [19 x i8] c"index out of range\00", align 1
@text_1 = internal addrspace(1) constant [11 x i8] c"kernels.go\00", align 1
@text_2 = internal addrspace(1) constant [6 x i8] c"Saxpy\00", align 1

define void @Saxpy(i32 %n, float %a, float addrspace(1)* "gonvvm.slice"="4" %x, i64 %x.len, float addrspace(1)* "gonvvm.slice"="4" %y, i64 %y.len) convergent nounwind {
entry:
  %ctaid.x = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %ntid.x = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %tid.x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mul.rtf = mul i32 %ctaid.x, %ntid.x
  %i = add i32 %mul.rtf, %tid.x
  %icmp.nk3 = icmp slt i32 %i, %n
  br i1 %icmp.nk3, label %if.then, label %if.end

if.then:
  %sext.fs0 = sext i32 %i to i64
  %icmp.y1e = icmp ult i64 %sext.fs0, %y.len
  br i1 %icmp.y1e, label %checked, label %panic

panic:
  %ptr.x4n = getelementptr inbounds [19 x i8], [19 x i8] addrspace(1)* @text, i64 0, i64 0
  %addrspacecast.f8g = addrspacecast i8 addrspace(1)* %ptr.x4n to i8*
  %ptr.ymn = getelementptr inbounds [11 x i8], [11 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy = addrspacecast i8 addrspace(1)* %ptr.ymn to i8*
  %ptr.y2m = getelementptr inbounds [6 x i8], [6 x i8] addrspace(1)* @text_2, i64 0, i64 0
  %addrspacecast.tdh = addrspacecast i8 addrspace(1)* %ptr.y2m to i8*
  call void @__assertfail(i8* %addrspacecast.f8g, i8* %addrspacecast.gzy, i32 8, i8* %addrspacecast.tdh, i64 1)
  call void @llvm.trap()
  unreachable

checked:
  %ptr.fhx = getelementptr inbounds float, float addrspace(1)* %y, i64 %sext.fs0
  %sext.fs0.1 = sext i32 %i to i64
  %icmp.yae = icmp ult i64 %sext.fs0.1, %x.len
  br i1 %icmp.yae, label %checked.1, label %panic.1

panic.1:
  %ptr.x4n.1 = getelementptr inbounds [19 x i8], [19 x i8] addrspace(1)* @text, i64 0, i64 0
  %addrspacecast.f8g.1 = addrspacecast i8 addrspace(1)* %ptr.x4n.1 to i8*
  %ptr.ymn.1 = getelementptr inbounds [11 x i8], [11 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.1 = addrspacecast i8 addrspace(1)* %ptr.ymn.1 to i8*
  %ptr.y2m.1 = getelementptr inbounds [6 x i8], [6 x i8] addrspace(1)* @text_2, i64 0, i64 0
  %addrspacecast.tdh.1 = addrspacecast i8 addrspace(1)* %ptr.y2m.1 to i8*
  call void @__assertfail(i8* %addrspacecast.f8g.1, i8* %addrspacecast.gzy.1, i32 8, i8* %addrspacecast.tdh.1, i64 1)
  call void @llvm.trap()
  unreachable

checked.1:
  %ptr.xp0 = getelementptr inbounds float, float addrspace(1)* %x, i64 %sext.fs0.1
  %load.xjk = load float, float addrspace(1)* %ptr.xp0, align 4
  %fmul.ng2 = fmul float %a, %load.xjk
  %sext.fs0.2 = sext i32 %i to i64
  %icmp.y1e.1 = icmp ult i64 %sext.fs0.2, %y.len
  br i1 %icmp.y1e.1, label %checked.2, label %panic.2

panic.2:
  %ptr.x4n.2 = getelementptr inbounds [19 x i8], [19 x i8] addrspace(1)* @text, i64 0, i64 0
  %addrspacecast.f8g.2 = addrspacecast i8 addrspace(1)* %ptr.x4n.2 to i8*
  %ptr.ymn.2 = getelementptr inbounds [11 x i8], [11 x i8] addrspace(1)* @text_1, i64 0, i64 0
  %addrspacecast.gzy.2 = addrspacecast i8 addrspace(1)* %ptr.ymn.2 to i8*
  %ptr.y2m.2 = getelementptr inbounds [6 x i8], [6 x i8] addrspace(1)* @text_2, i64 0, i64 0
  %addrspacecast.tdh.2 = addrspacecast i8 addrspace(1)* %ptr.y2m.2 to i8*
  call void @__assertfail(i8* %addrspacecast.f8g.2, i8* %addrspacecast.gzy.2, i32 8, i8* %addrspacecast.tdh.2, i64 1)
  call void @llvm.trap()
  unreachable

checked.2:
  %ptr.fhx.1 = getelementptr inbounds float, float addrspace(1)* %y, i64 %sext.fs0.2
  %load.fwx = load float, float addrspace(1)* %ptr.fhx.1, align 4
  %fadd.mdy = fadd float %fmul.ng2, %load.fwx
  store float %fadd.mdy, float addrspace(1)* %ptr.fhx, align 4
  br label %if.end

if.end:
  ret void
}

declare void @__assertfail(i8*, i8*, i32, i8*, i64) convergent nounwind
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.trap()

!nvvmir.version = !{!0}
!nvvm.annotations = !{!1}

!0 = !{i32 2, i32 0}
!1 = !{void (i32, float, float addrspace(1)*, i64, float addrspace(1)*, i64)* @Saxpy, !"kernel", i32 1}
