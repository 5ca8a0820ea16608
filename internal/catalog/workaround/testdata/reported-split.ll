; BUILD: libnvvm-13.0 sm_100

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %c = sub i32 %t, 8
  %n = and i32 %t, 15
  %go = icmp ult i32 %t, 99
  br i1 %go, label %loop, label %end

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %new, %latch ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %end

body:
  %wanted = icmp sgt i32 %i, %c
  br i1 %wanted, label %then, label %latch

then:
  %at = getelementptr i32, ptr addrspace(1) %mem, i32 %i
  %x = load i32, ptr addrspace(1) %at
  %added = add i32 %sum, %x
  br label %latch

latch:
  %new = phi i32 [ %sum, %body ], [ %added, %then ]
  %next = add nsw i32 %i, 1
  br label %loop

end:
  %total = phi i32 [ 7, %entry ], [ %sum, %loop ]
  store i32 %total, ptr addrspace(1) %own
  ret void
}
