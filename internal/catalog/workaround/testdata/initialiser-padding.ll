; BUILD: libnvvm-13.0 sm_90
; PTX: 3, 0, 0, 0, 4

@table = addrspace(1) global [2 x <3 x i32>] [<3 x i32> <i32 1, i32 2, i32 3>, <3 x i32> <i32 4, i32 5, i32 6>]

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %i = and i32 %t, 1
  %at = getelementptr [2 x <3 x i32>], ptr addrspace(1) @table, i32 0, i32 %i
  %x = load volatile i32, ptr addrspace(1) %at
  %r = add i32 %x, 1
  store i32 %r, ptr addrspace(1) %own
  ret void
}
