; BUILD: llc-19 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %r = add i32 %t, 1
  store i32 %r, ptr addrspace(1) %own
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @k, !"cluster_dim_x", i32 1}
