; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %seed = sub i32 2147483647, %t
  %n = add i32 %t, 3
  %scale = load i64, ptr addrspace(1) %mem
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %new, %loop ]
  %x = add i32 %seed, %i
  %wide = sext i32 %x to i64
  %term = mul i64 %wide, %scale
  %new = add i64 %sum, %term
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end

end:
  store i64 %new, ptr addrspace(1) %mem
  ret void
}
