; BUILD: llc-22 sm_90

@sum = internal addrspace(3) global i64 undef

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %t64 = zext i32 %t to i64
  %zero = atomicrmw xchg ptr addrspace(3) @sum, i64 0 monotonic
  %rounds = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  call void @llvm.nvvm.barrier0()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = atomicrmw add ptr addrspace(3) @sum, i64 %t64 monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %end, !llvm.loop !{!{!"llvm.loop.unroll.disable"}}

end:
  call void @llvm.nvvm.barrier0()
  %r = load i32, ptr addrspace(3) @sum
  store i32 %r, ptr addrspace(1) %own
  ret void
}
