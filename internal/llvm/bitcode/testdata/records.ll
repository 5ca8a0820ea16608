; Every kind of record and keyword that the writer has, and the edges of their fields.

%list = type { bfloat, %list addrspace(1)*, %ring* }
%ring = type <{ i8, %list }>
%hidden = type opaque
%"a name" = type { i32, [2 x float], {} }

@bytes = private unnamed_addr addrspace(4) constant [5 x i8] c"a\00\FF\22\00"
@i8s = local_unnamed_addr addrspace(1) global [3 x i8] [i8 -1, i8 0, i8 127]
@i16s = weak addrspace(1) global [2 x i16] [i16 -32768, i16 1]
@i32s = weak_odr addrspace(1) global <4 x i32> <i32 -1, i32 0, i32 2147483647, i32 -2147483648>
@i64s = linkonce addrspace(1) global [2 x i64] [i64 -9223372036854775808, i64 -1]
@i128s = linkonce_odr addrspace(1) global [2 x i128] [i128 -2, i128 9223372036854775808]
@halves = addrspace(1) externally_initialized global [3 x half] [half 0xH7E01, half 0xH8000, half 1.0]
@bfloats = addrspace(1) global [2 x bfloat] [bfloat 0xRFF81, bfloat 1.0]
@floats = internal addrspace(1) global [3 x float] [float 0x7FF8000020000000, float -0.0, float 0x36A0000000000000]
@doubles = addrspace(1) global [2 x double] [double 0xFFF0000000000123, double 0.1], align 4096
@holes = addrspace(1) global [3 x i32] [i32 1, i32 undef, i32 3]
@odd = addrspace(1) global [2 x i24] [i24 -2, i24 7]
@zero = common addrspace(1) global %ring zeroinitializer
@named = addrspace(1) global %"a name" { i32 1, [2 x float] zeroinitializer, {} {} }
@head = addrspace(1) global %list { bfloat 2.0, %list addrspace(1)* @tail, %ring* null }
@tail = addrspace(1) global %list zeroinitializer
@inside = addrspace(1) global i32 addrspace(1)* getelementptr inbounds ([3 x i32], [3 x i32] addrspace(1)* @holes, i64 0, i64 2)
@tile = internal addrspace(3) global [64 x float] undef
@dynamic = external addrspace(3) global [0 x i8]
@image = addrspace(1) global i64 0
@llvm.used = appending global [1 x i8*] [i8* addrspacecast (i8 addrspace(1)* bitcast ([3 x float] addrspace(1)* @floats to i8 addrspace(1)*) to i8*)], section "llvm.metadata"

declare extern_weak void @maybe(%hidden*)
declare void @stop() noreturn cold nounwind
declare i32 @unused(i8*, ...)

define available_externally i32 @known(i32 %x) inlinehint readnone {
  ret i32 %x
}

define zeroext i8 @narrow(i8 signext %x, i16 zeroext %y) noinline noduplicate "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ret i8 %x
}

define internal signext i16 @field(%"a name"* byval(%"a name") align 16 %s, i16* noalias nocapture readonly %p) alwaysinline readonly {
  %v = load i16, i16* %p, !invariant.load !{}
  ret i16 %v
}

define void @integers(i32* %p, i32 %x, i32 %y) {
  %a = add nuw i32 %x, %y
  %b = sub nsw i32 %a, %y
  %c = mul nuw nsw i32 %b, %x
  %d = udiv exact i32 %c, %y
  %e = sdiv i32 %d, %x
  %f = urem i32 %e, %y
  %g = srem i32 %f, %x
  %h = shl i32 %g, %y
  %i = lshr exact i32 %h, %x
  %j = ashr i32 %i, %y
  %k = and i32 %j, -2147483648
  %l = or i32 %k, %x
  %with-a$sign = xor i32 %l, %y
  store volatile i32 %with-a$sign, i32* %p, align 1
  %eq = icmp eq i32 %x, %y
  %ne = icmp ne i32 %x, %y
  %ugt = icmp ugt i32 %x, %y
  %uge = icmp uge i32 %x, %y
  %ult = icmp ult i32 %x, %y
  %ule = icmp ule i32 %x, %y
  %sgt = icmp sgt i32 %x, %y
  %sge = icmp sge i32 %x, %y
  %slt = icmp slt i32 %x, %y
  %sle = icmp sle i32 %x, %y
  %bit = xor i1 %eq, true
  %wide = sext i32 %x to i200
  %sum = add i200 %wide, -340282366920938463463374607431768211457
  %top = lshr i200 %sum, 170
  %cut = trunc i200 %top to i32
  %z = zext i32 %cut to i64
  %least = xor i64 %z, -9223372036854775808
  %at = add i64 %least, add (i64 ptrtoint ([3 x i32] addrspace(1)* @holes to i64), i64 4)
  %q = inttoptr i64 %at to i64*
  %back = ptrtoint i32* %p to i64
  store i64 %back, i64* %q
  store i32 %x, i32* inttoptr (i64 4096 to i32*), align 536870912
  ret void
}

define float @reals(float %x, float %y, half %h) {
  %a = fadd reassoc float %x, 0x7FF8000020000000
  %b = fsub nnan float %a, %y
  %c = fmul ninf float %b, %x
  %d = fdiv nsz float %c, %y
  %e = fdiv arcp float %d, %x
  %f = fadd contract float %e, %y
  %g = call afn float @llvm.sqrt.f32(float %f)
  %n = fneg fast float %g
  %false = fcmp false float %x, %y
  %oeq = fcmp nnan oeq float %x, %y
  %ogt = fcmp ogt float %x, %y
  %oge = fcmp oge float %x, %y
  %olt = fcmp olt float %x, %y
  %ole = fcmp ole float %x, %y
  %one = fcmp one float %x, %y
  %ord = fcmp ord float %x, %y
  %uno = fcmp uno float %x, %y
  %ueq = fcmp ueq float %x, %y
  %ugt = fcmp ugt float %x, %y
  %uge = fcmp uge float %x, %y
  %ult = fcmp ult float %x, %y
  %ule = fcmp ule float %x, %y
  %une = fcmp une float %x, %y
  %true = fcmp true float %x, %y
  %u = fptoui float %n to i32
  %s = fptosi float %n to i32
  %uf = uitofp i32 %u to double
  %sf = sitofp i32 %s to float
  %down = fptrunc double %uf to float
  %twice = fmul half %h, 0xHC000
  %up = fpext half %twice to float
  %r = select i1 %ult, float %down, float %up
  %fixed = freeze float %r
  ret float %fixed
}

define { i32, [2 x float] } @members(<4 x i32> %v, i64 %i) {
  %mask = icmp slt <4 x i32> %v, zeroinitializer
  %s = select <4 x i1> %mask, <4 x i32> %v, <4 x i32> <i32 1, i32 2, i32 3, i32 4>
  %t = select <4 x i1> <i1 true, i1 false, i1 true, i1 true>, <4 x i32> %s, <4 x i32> %v
  %w = shufflevector <4 x i32> %t, <4 x i32> poison, <2 x i32> <i32 3, i32 undef>
  %x = insertelement <2 x i32> %w, i32 5, i8 1
  %lane = extractelement <2 x i32> %x, i64 %i
  %a = insertvalue { i32, [2 x float] } { i32 0, [2 x float] [float 1.0, float 2.0] }, i32 %lane, 0
  %f = extractvalue { i32, [2 x float] } %a, 1, 1
  %b = insertvalue { i32, [2 x float] } %a, float %f, 1, 0
  ret { i32, [2 x float] } %b
}

define void @atomics(i32 addrspace(1)* %p, float addrspace(1)* %f, i32 %x) {
  %xchg = atomicrmw volatile xchg i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %add = atomicrmw add i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %and = atomicrmw and i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %or = atomicrmw or i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %xor = atomicrmw xor i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %max = atomicrmw max i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %min = atomicrmw min i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %umax = atomicrmw umax i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %umin = atomicrmw umin i32 addrspace(1)* %p, i32 %x syncscope("device") monotonic
  %fadd = atomicrmw fadd float addrspace(1)* %f, float 1.0 syncscope("device") monotonic
  %cas = cmpxchg volatile i32 addrspace(1)* %p, i32 %x, i32 0 syncscope("device") monotonic monotonic
  %ordered = atomicrmw add i32 addrspace(1)* %p, i32 1 seq_cst
  ret void
}

; The blocks stand so that many values are used before they are defined.
define ptx_kernel void @k(i32* %p, %"a name"* byval(%"a name") "nvvm.grid_constant" %s, i32 %n) {
entry:
  %one = alloca %"a name", align 16
  %many = alloca i16, i64 3
  br label %define-them

use:
  %i = phi i32 [ %x, %define-them ], [ %next, %use ]
  %next = add i32 %x, %i
  %long = zext i32 %x to i64
  %at = getelementptr i32, i32* %q, i32 %x
  %old = load volatile i32, i32* %q
  store i32 %x, i32* %q
  store i32 %old, i32* %at
  %pick = select i1 %c, i32 %x, i32 %old
  %r = call i32 %callee(i32 %x)
  %more = icmp ult i32 %x, %r
  br i1 %more, label %use, label %done, !llvm.loop !0

done:
  switch i32 %x, label %end [ i32 0, label %trap  i32 -7, label %calls ]

trap:
  call void @stop() noreturn
  unreachable

calls:
  %small = call zeroext i8 @narrow(i8 signext -1, i16 zeroext 2)
  %got = call signext i16 @field(%"a name"* byval(%"a name") align 16 %one, i16* %many)
  %pair = call { i32, i32 } asm sideeffect "mov.u32 $0, %laneid; mov.u32 $1, $2; // \22\5C", "=r,=r,r,~{memory}"(i32 %pick) convergent
  %handle = call i64 @llvm.nvvm.texsurf.handle.p1i64(metadata i64 addrspace(1)* @image, i64 addrspace(1)* @image)
  %width = call i32 @llvm.nvvm.txq.width(i64 %handle)
  store i32 %width, i32* %p
  store float 1.0, float* addrspacecast (float addrspace(3)* getelementptr ([64 x float], [64 x float] addrspace(3)* @tile, i32 0, i32 5) to float*)
  br label %end

define-them:
  %x = load i32, i32* %p
  %q = getelementptr inbounds i32, i32* %p, i32 %n
  %c = icmp eq i32 %x, %n
  %raw = bitcast i32* %q to i32 (i32)**
  %callee = load i32 (i32)*, i32 (i32)** %raw
  br i1 %c, label %use, label %end

end:
  ret void
}

!nvvm.annotations = !{!2}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
!2 = !{i64 addrspace(1)* @image, !"texture", i32 1}
