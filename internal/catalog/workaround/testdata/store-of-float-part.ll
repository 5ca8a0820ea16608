; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %n = load i64, ptr addrspace(1) %mem
  %x = sitofp i64 %n to double
  %bits = bitcast double %x to i64
  %r = trunc i64 %bits to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
