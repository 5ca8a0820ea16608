define ptx_kernel void @reduce(ptr %out) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %low = icmp ult i32 %t, 16
  br i1 %low, label %wait, label %end
wait:
  call void @llvm.nvvm.barrier0()
  br label %end
end:
  store i32 %t, ptr %out
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare void @llvm.nvvm.barrier0()
