; BUILD: libnvvm-13.0 sm_90

@table = addrspace(1) externally_initialized global <{ i8, i16, i8 }> <{ i8 1, i16 2, i8 3 }>, align 4

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %v = load <{ i8, i16, i8 }>, ptr addrspace(1) @table, align 1
  %x = extractvalue <{ i8, i16, i8 }> %v, 1
  %r = zext i16 %x to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
