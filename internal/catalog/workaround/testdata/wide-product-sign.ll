; BUILD: llc-14 sm_80

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %x = mul i32 %t, %t
  %wide = sext i32 %x to i64
  %up = shl i64 %wide, 31
  store i64 %up, ptr addrspace(1) %mem
  %y = sub i32 9, %x
  %other = sext i32 %y to i64
  %down = mul i64 %other, -2147483648
  %second = getelementptr i64, ptr addrspace(1) %mem, i32 1
  store i64 %down, ptr addrspace(1) %second
  ret void
}
