; BUILD: libnvvm-13.0 sm_90
; PTX: st\.global

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %x = zext i32 %t to i128
  store volatile i128 %x, ptr addrspace(1) %mem
  ret void
}
