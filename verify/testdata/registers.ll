; arch: sm_90a
declare void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32)

define ptx_kernel void @unbounded() "nvvm.maxntid"="256" {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 40) ; want register-budget: has no effect
  ret void
}

define ptx_kernel void @bounded() "nvvm.maxntid"="256" "nvvm.minctasm"="1" {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 40)
  ret void
}

define ptx_kernel void @capped() "nvvm.maxnreg"="64" {
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 128) ; want register-budget: with 64 registers cannot shrink to 128
  ret void
}

define ptx_kernel void @roles(i1 %c) "nvvm.reqntid"="384" "nvvm.minctasm"="1" {
  br i1 %c, label %wrong, label %right
wrong:
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 160) ; want register-budget: with 168 registers cannot grow to 160
  ret void
right:
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 232)
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 200)
  call void @llvm.nvvm.setmaxnreg.dec.sync.aligned.u32(i32 40)
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 64)
  ret void
}
