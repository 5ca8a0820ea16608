; BUILD: libnvvm-13.0 sm_120

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %word = load i64, ptr addrspace(1) %mem
  %four = bitcast i64 %word to <4 x i16>
  %three = shufflevector <4 x i16> %four, <4 x i16> zeroinitializer, <3 x i32> <i32 0, i32 1, i32 2>
  %sum = add <3 x i16> %three, <i16 700, i16 700, i16 700>
  %bits = bitcast <3 x i16> %sum to i48
  %wide = zext i48 %bits to i64
  store i64 %wide, ptr addrspace(1) %mem
  ret void
}
