; BUILD: libnvvm-13.0 sm_120

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %t64 = zext i32 %t to i64
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %word = load i64, ptr addrspace(1) %mem
  %v = bitcast i64 %word to <4 x bfloat>
  %i = and i64 %t64, 3
  %lane = extractelement <4 x bfloat> %v, i64 %i
  %f = fpext bfloat %lane to float
  %r = bitcast float %f to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
