; BUILD: libnvvm-13.0 sm_120
; PTX: ld\.param\.u32\s.*second_param_1

define <2 x i8> @second(<2 x i8> %x, <2 x i8> %y) noinline {
  ret <2 x i8> %y
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %x = load <2 x i8>, ptr addrspace(1) %mem
  %n = trunc i32 %t to i16
  %y = bitcast i16 %n to <2 x i8>
  %back = call <2 x i8> @second(<2 x i8> %x, <2 x i8> %y)
  %bits = bitcast <2 x i8> %back to i16
  %r = zext i16 %bits to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
