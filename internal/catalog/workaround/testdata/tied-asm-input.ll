; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %x = load i64, ptr addrspace(1) %mem
  %zero = icmp eq i32 %t, 0
  %y = sext i32 %t to i64
  br i1 %zero, label %other, label %divide

other:
  %old = load volatile i64, ptr addrspace(1) %mem
  %sum = add i64 %old, %x
  br label %end

divide:
  %quotient = udiv i64 %x, %y
  %held = call i64 asm "", "=l,0"(i64 %quotient)
  br label %end

end:
  %result = phi i64 [ %sum, %other ], [ %held, %divide ]
  store i64 %result, ptr addrspace(1) %mem
  ret void
}
