; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %t64 = zext i32 %t to i64
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %x = load i64, ptr addrspace(1) %mem
  %n = mul i64 %t64, 9
  %y = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %n)
  store i64 %y, ptr addrspace(1) %mem
  ret void
}
