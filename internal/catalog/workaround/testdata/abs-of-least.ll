; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %word = shl i32 %t, 31
  store volatile i32 %word, ptr addrspace(1) %own
  %x = load volatile i32, ptr addrspace(1) %own
  %size = call i32 @llvm.abs.i32(i32 %x, i1 false)
  %y = load i32, ptr addrspace(1) %mem
  %r = call i32 @llvm.sadd.sat.i32(i32 %y, i32 %size)
  store i32 %r, ptr addrspace(1) %own
  ret void
}
