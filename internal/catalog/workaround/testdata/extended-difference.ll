; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %row = getelementptr [256 x i32], ptr addrspace(1) %p, i32 %tid, i32 256
  %a = load i16, ptr addrspace(1) %row
  %next = getelementptr i32, ptr addrspace(1) %row, i32 1
  %b = load i16, ptr addrspace(1) %next
  %x = sext i16 %a to i32
  %y = sext i16 %b to i32
  %difference = sub i32 %x, %y
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %n, %loop ]
  %at = getelementptr inbounds i32, ptr addrspace(1) %row, i32 %i
  %sum = add i32 %difference, %i
  %product = mul i32 %sum, 1013904243
  store i32 %product, ptr addrspace(1) %at
  %n = add nsw i32 %i, 1
  %more = icmp slt i32 %n, 176
  br i1 %more, label %loop, label %end

end:
  ret void
}
