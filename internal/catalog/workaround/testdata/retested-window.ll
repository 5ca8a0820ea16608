; BUILD: libnvvm-13.0 sm_90

@s = addrspace(3) global [32 x i32] undef

define ptx_kernel void @k(ptr %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr %p, i32 %tid
  %odd = trunc i32 %tid to i1
  %either = select i1 %odd, ptr %p, ptr addrspacecast (ptr addrspace(3) @s to ptr)
  %shared = call i1 @llvm.nvvm.isspacep.shared(ptr %either)
  br i1 %shared, label %again, label %end
again:
  %element = getelementptr inbounds i32, ptr %either, i32 %tid
  %still = call i1 @llvm.nvvm.isspacep.shared(ptr %element)
  %r = zext i1 %still to i32
  store i32 %r, ptr %own
  br label %end
end:
  ret void
}
