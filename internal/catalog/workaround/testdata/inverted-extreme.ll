; BUILD: libnvvm-13.0 sm_90
; HANGS: true

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr [4 x i32], ptr addrspace(1) %p, i32 %tid, i32 32
  %v = load <4 x i32>, ptr addrspace(1) %own
  %x = extractelement <4 x i32> %v, i32 0
  %y = extractelement <4 x i32> %v, i32 1
  %z = extractelement <4 x i32> %v, i32 2
  %a = add i32 %x, 1
  %b = add i32 %y, 1
  %c = xor i32 %z, -1
  %m = call i32 @llvm.smin.i32(i32 %a, i32 %b)
  %r = call i32 @llvm.smin.i32(i32 %m, i32 %c)
  store i32 %r, ptr addrspace(1) %own
  ret void
}
