; BUILD: llc-19 sm_90

@data = addrspace(1) global [2 x i32] [i32 10, i32 20]
@address = addrspace(1) global [1 x i64] [i64 add (i64 ptrtoint (ptr addrspacecast (ptr addrspace(1) @data to ptr) to i64), i64 4)]

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %number = load volatile i64, ptr addrspace(1) @address
  %at = inttoptr i64 %number to ptr
  %r = load i32, ptr %at
  store i32 %r, ptr addrspace(1) %own
  ret void
}
