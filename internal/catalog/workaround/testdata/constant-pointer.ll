; BUILD: libnvvm-13.0 sm_90

@v = addrspace(4) global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@table = addrspace(4) global [2 x ptr] [ptr addrspacecast (ptr addrspace(4) @v to ptr), ptr getelementptr (i32, ptr addrspacecast (ptr addrspace(4) @v to ptr), i64 2)]

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %i = and i32 %tid, 1
  %at = getelementptr ptr, ptr addrspace(4) @table, i32 %i
  %q = load ptr, ptr addrspace(4) %at
  %r = load i32, ptr %q
  store i32 %r, ptr addrspace(1) %own
  ret void
}
