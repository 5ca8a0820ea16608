; BUILD: llc-22 sm_90
; PTX: mul\.wide\.s32.*-2147483648

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %odd = trunc i32 %t to i1
  %all = sext i1 %odd to i32
  store volatile i32 %all, ptr addrspace(1) %own
  %x = load volatile i32, ptr addrspace(1) %own
  %y = shl nsw i32 %x, 31
  %z = sext i32 %y to i64
  store i64 %z, ptr addrspace(1) %mem
  ret void
}
