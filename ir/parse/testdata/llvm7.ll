; In the style of LLVM 7: unnamed values and blocks, bare byval, old attributes.
source_filename = "old.cu"
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.S = type { i8, [2 x float], %struct.S* }
%index = type i32
$k = comdat any

@0 = private unnamed_addr addrspace(4) constant [3 x i8] c"a\5C\00", align 1
@table = local_unnamed_addr addrspace(1) externally_initialized global <{ i8, double }> <{ i8 -1, double 0x400921FB54442D18 }>, align 8
@llvm.used = appending global [1 x i8*] [i8* addrspacecast (i8 addrspace(1)* bitcast (<{ i8, double }> addrspace(1)* @table to i8 addrspace(1)*) to i8*)], section "llvm.metadata"
@twice = alias i32 (i32), i32 (i32)* @double

define weak_odr fastcc i32 @double(i32) #0 {
  %2 = shl nsw i32 %0, 1
  ret i32 %2
}

; Function Attrs: nounwind
define dso_local void @k(%struct.S* byval nocapture readonly align 8, float* nocapture, %index) local_unnamed_addr #0 comdat !dbg !3 {
  %4 = alloca i64, align 8
  %5 = bitcast i64* %4 to i8*
  call void @llvm.lifetime.start.p0i8(i64 8, i8* nonnull %5) #0
  call void @llvm.dbg.value(metadata i32 %2, metadata !4, metadata !DIExpression(DW_OP_constu, 6, DW_OP_swap)), !dbg !5
  %6 = icmp ugt i32 %2, mul (i32 ptrtoint (float* getelementptr (float, float* null, i32 1) to i32), i32 2)
  br i1 %6, label %7, label %15

; <label>:7:                                      ; preds = %3, %7
  %8 = phi i32 [ 0, %3 ], [ %13, %7 ]
  %9 = getelementptr inbounds %struct.S, %struct.S* %0, i64 0, i32 1, i32 %8
  %10 = load float, float* %9, align 4, !tbaa !6
  %11 = call float addrspace(1)* @llvm.nvvm.ptr.gen.to.global.p1f32.p0f32(float* %1)
  %12 = tail call fast float @llvm.nvvm.atomic.load.add.f32.p1f32(float addrspace(1)* %11, float %10)
  %13 = call fastcc i32 @twice(i32 %8)
  %14 = icmp eq i32 %13, 2
  br i1 %14, label %15, label %7, !llvm.loop !7

; <label>:15:
  store float -5.000000e-01, float* %1
  ret void
}

declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture) #1
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare float addrspace(1)* @llvm.nvvm.ptr.gen.to.global.p1f32.p0f32(float*)
declare float @llvm.nvvm.atomic.load.add.f32.p1f32(float addrspace(1)* nocapture, float)

attributes #0 = { norecurse nounwind "target-cpu"="sm_60" "no-frame-pointer-elim"="true" }
attributes #1 = { argmemonly nounwind }

!nvvm.annotations = !{!0, !1, !2}
!0 = !{void (%struct.S*, float*, i32)* @k, !"kernel", i32 1, !"maxntidx", i32 64}
!1 = !{null, !"align", i32 8}
!2 = !{void (%struct.S*, float*, i32)* @k, !"minctasm", i32 2}
!3 = distinct !DISubprogram(name: "k", line: 1, isLocal: false, flags: DIFlagPrototyped | DIFlagArtificial, isOptimized: true, retainedNodes: !{})
!4 = !DILocalVariable(name: "n", arg: 3, scope: !3)
!5 = !DILocation(line: 2, column: 3, scope: !3)
!6 = !{!"float", !6, i64 0}
!7 = distinct !{!7, !5, !8}
!8 = !{!"llvm.loop.unroll.count", i32 4}
