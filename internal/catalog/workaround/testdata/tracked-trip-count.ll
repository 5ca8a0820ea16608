; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  br label %loop

loop:
  %i = phi i32 [ %t, %entry ], [ %next, %body ]
  %within = icmp ule i32 %i, %t
  br i1 %within, label %body, label %end

body:
  %at = getelementptr i32, ptr addrspace(1) %mem, i32 %i
  store volatile i32 %t, ptr addrspace(1) %at
  %next = sub i32 %i, 1
  br label %loop

end:
  ret void
}
