; BUILD: llc-22 sm_90

@table = addrspace(1) global [2 x i24] [i24 1, i24 2]

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %i = and i32 %t, 1
  %at = getelementptr i24, ptr addrspace(1) @table, i32 %i
  %x = load i24, ptr addrspace(1) %at
  %r = zext i24 %x to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
