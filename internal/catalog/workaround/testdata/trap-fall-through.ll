; BUILD: libnvvm-12.9 sm_61
; PTX: trap;\n\s*(\$L__|})

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %wrong = icmp ugt i32 %t, 99
  br i1 %wrong, label %fail, label %wait

fail:
  call void @llvm.trap()
  unreachable

wait:
  call void @llvm.nvvm.barrier0()
  ret void
}
