; BUILD: llc-14 sm_80

@word = internal addrspace(3) global i32 undef

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %read ]
  %sum = phi i32 [ 0, %entry ], [ %r, %read ]
  %mine = icmp eq i32 %i, %t
  br i1 %mine, label %write, label %read

write:
  store i32 %i, ptr addrspace(3) @word
  br label %read

read:
  call void @llvm.nvvm.barrier0()
  %x = load i32, ptr addrspace(3) @word
  call void @llvm.nvvm.barrier0()
  %r = add i32 %sum, %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %end

end:
  store i32 %r, ptr addrspace(1) %own
  ret void
}
