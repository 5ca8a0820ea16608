; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %word = shl i32 %t, 15
  store volatile i32 %word, ptr addrspace(1) %own
  %back = load volatile i32, ptr addrspace(1) %own
  %x = trunc i32 %back to i16
  %y = call i16 @llvm.nvvm.move.i16(i16 %x)
  %minus = sub i16 0, %y
  %z = call i16 @llvm.nvvm.move.i16(i16 %minus)
  %r = sext i16 %z to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
