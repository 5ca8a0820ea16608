; In the style of LLVM 22, with no header and no declarations. Größen sind in Bytes.
%pair = type { ptr, i32 }

@tile = internal unnamed_addr addrspace(3) global [8 x %pair] poison, align 16

define ptx_kernel void @k(ptr noundef writeonly captures(none) initializes((0, 4)) %out, ptr noundef readonly byval(%pair) align 8 captures(none) "nvvm.grid_constant" %p, i32 range(i32 0, 9) %n) #0 {
entry:
	%t = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
	%slot = alloca [4 x float], align 16
	call void @llvm.lifetime.start.p0(ptr nonnull %slot)
	#dbg_declare(ptr %slot, !0, !DIExpression(), !0)
	%wide = zext nneg i32 %t to i64
	%odd = or disjoint i64 %wide, 1024
	%cell = getelementptr inbounds nuw %pair, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 %wide
	store ptr %slot, ptr %cell, align 8
	store <4 x float> splat (float 0.1), ptr %slot, align 16
	call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
	br label %loop

done: /* laid out before the block that defines what it uses */
	%x = load bfloat, ptr %next, align 2, !invariant.load !0
	%y = fneg nnan bfloat %x
	%z = fpext contract bfloat %y to float
	%e = call nofpclass(nan inf) float @llvm.nvvm.ex2.approx.f32(float %z)
	store float %e, ptr %out, align 4
	%old = atomicrmw uinc_wrap ptr %out, i32 %n syncscope("block") acquire, align 4
	ret void

loop:
	%at = phi ptr [ %slot, %entry ], [ %next, %loop ]
	%next = getelementptr nusw nuw i16, ptr %at, i64 1
	%bit = trunc nuw i64 %odd to i32
	%more = icmp samesign ult i32 %bit, %n
	call void @llvm.assume(i1 true) [ "align"(ptr %at, i64 2) ]
	br i1 %more, label %loop, label %done
}

attributes #0 = { convergent mustprogress nofree memory(readwrite, inaccessiblemem: none, target_mem0: none) "nvvm.maxntid"="8,2" "nvvm.maxnreg"="32" }
!0 = !{}
