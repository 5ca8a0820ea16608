; BUILD: llc-16 sm_90

define i16 @last(i32 %x, <{ i8, i16, i16 }> %s) noinline {
  %field = extractvalue <{ i8, i16, i16 }> %s, 2
  ret i16 %field
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %n = trunc i32 %t to i16
  %s = insertvalue <{ i8, i16, i16 }> <{ i8 1, i16 2, i16 0 }>, i16 %n, 2
  %back = call i16 @last(i32 %t, <{ i8, i16, i16 }> %s)
  %r = zext i16 %back to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
