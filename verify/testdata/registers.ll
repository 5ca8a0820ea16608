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
