; BUILD: libnvvm-13.0 sm_90,libnvvm-12.9 sm_80

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr [2 x i32], ptr addrspace(1) %p, i32 %tid, i32 32
  %x = load i64, ptr addrspace(1) %own
  %y = mul i64 %x, 77
  %bytes = bitcast i64 %y to <8 x i8>
  %a = extractelement <8 x i8> %bytes, i32 0
  %b = extractelement <8 x i8> %bytes, i32 5
  %sum = add i8 %a, %b
  %r = sext i8 %sum to i16
  store i16 %r, ptr addrspace(1) %own
  ret void
}
