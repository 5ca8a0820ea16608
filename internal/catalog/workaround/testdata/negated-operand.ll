; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %bound = sub i32 0, %t
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %new, %loop ]
  %scaled = mul i32 %sum, %t
  %new = add i32 %scaled, %i
  %next = add i32 %i, -3
  %more = icmp sgt i32 %next, %bound
  br i1 %more, label %loop, label %end

end:
  store i32 %new, ptr addrspace(1) %own
  ret void
}
