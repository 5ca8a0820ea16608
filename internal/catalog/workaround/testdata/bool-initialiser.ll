; BUILD: llc-22 sm_90
; PTX: flag = (-1|255)

@flag = addrspace(1) global i1 true

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %b = load volatile i1, ptr addrspace(1) @flag
  %r = zext i1 %b to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
