; BUILD: libnvvm-13.0 sm_120

@one = addrspace(1) global half 1.0

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %h = load volatile half, ptr addrspace(1) @one
  %r = fptoui half %h to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
