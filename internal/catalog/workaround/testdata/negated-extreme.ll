; BUILD: llc-22 sm_90
; ALSO: negated-operand

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %a = call i32 @llvm.nvvm.move.i32(i32 %t)
  %d = sub i32 %t, 20
  %b = call i32 @llvm.nvvm.move.i32(i32 %d)
  %e = xor i32 %t, 7
  %c = call i32 @llvm.nvvm.move.i32(i32 %e)
  %minus = sub i32 0, %b
  %inner = call i32 @llvm.smax.i32(i32 %a, i32 %minus)
  store i32 %b, ptr addrspace(1) %mem
  %r = call i32 @llvm.smax.i32(i32 %inner, i32 %c)
  store i32 %r, ptr addrspace(1) %own
  ret void
}
