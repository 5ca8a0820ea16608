; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mem = getelementptr [256 x i32], ptr addrspace(1) %p, i32 %tid, i32 256
  %x = load i64, ptr addrspace(1) %mem
  %left = shl i64 %x, 8
  %right = ashr i64 %x, 56
  %sum = add i64 %left, %right
  store i64 %sum, ptr addrspace(1) %mem
  %second = getelementptr i64, ptr addrspace(1) %mem, i32 1
  %y = load i64, ptr addrspace(1) %second
  %up = shl i64 %y, 10
  %down = lshr i64 %y, 54
  %difference = sub i64 %down, %up
  store i64 %difference, ptr addrspace(1) %second
  ret void
}
