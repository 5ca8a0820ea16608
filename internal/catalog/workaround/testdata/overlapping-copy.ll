; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %by = and i32 %t, 3
  %to = getelementptr i64, ptr addrspace(1) %mem, i32 %by
  %v = load <32 x i32>, ptr addrspace(1) %mem, align 8
  store <32 x i32> %v, ptr addrspace(1) %to, align 8
  ret void
}
