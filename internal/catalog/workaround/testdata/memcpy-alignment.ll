; BUILD: libnvvm-13.0 sm_90

@text = addrspace(4) global [16 x i8] c"0123456789abcdef"
@near = internal addrspace(3) global [32 x i128] undef, align 16
@far = addrspace(1) global [32 x i128] zeroinitializer, align 16

define internal void @fill(ptr %to, i32 %i) noinline {
  %from = getelementptr i8, ptr addrspace(4) @text, i32 %i
  call void @llvm.memcpy.p0.p4.i64(ptr %to, ptr addrspace(4) %from, i64 5, i1 false)
  ret void
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %i = and i32 %t, 3
  %odd = trunc i32 %t to i1
  %words = select i1 %odd, ptr addrspacecast (ptr addrspace(3) @near to ptr), ptr addrspacecast (ptr addrspace(1) @far to ptr)
  %word = getelementptr i128, ptr %words, i32 %tid
  store i64 0, ptr %word, align 16
  call void @fill(ptr %word, i32 %i)
  %r = load i32, ptr %word, align 16
  store i32 %r, ptr addrspace(1) %own
  ret void
}
