; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %low = load i64, ptr addrspace(1) %mem
  %at = getelementptr i8, ptr addrspace(1) %mem, i32 8
  %high = load i16, ptr addrspace(1) %at
  %r = sext i16 %high to i32
  %a = zext i64 %low to i80
  %b = zext i16 %high to i80
  %c = shl i80 %b, 64
  %x = or i80 %a, %c
  %y = call i80 @llvm.bswap.i80(i80 %x)
  store i80 %y, ptr addrspace(1) %mem, align 8
  store i32 %r, ptr addrspace(1) %own
  ret void
}
