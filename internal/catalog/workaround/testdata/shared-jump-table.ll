; BUILD: llc-22 sm_90

@a0 = internal addrspace(3) global [32 x i32] undef
@a1 = internal addrspace(3) global [32 x i32] undef
@a2 = internal addrspace(3) global [32 x i32] undef
@a3 = internal addrspace(3) global [32 x i32] undef

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %p0 = getelementptr i32, ptr addrspace(3) @a0, i32 %tid
  store i32 0, ptr addrspace(3) %p0
  %p1 = getelementptr i32, ptr addrspace(3) @a1, i32 %tid
  store i32 1, ptr addrspace(3) %p1
  %p2 = getelementptr i32, ptr addrspace(3) @a2, i32 %tid
  store i32 2, ptr addrspace(3) %p2
  %p3 = getelementptr i32, ptr addrspace(3) @a3, i32 %tid
  store i32 3, ptr addrspace(3) %p3
  call void @llvm.nvvm.barrier0()
  %n = and i32 %t, 7
  switch i32 %n, label %join [ i32 0, label %case0  i32 1, label %case1  i32 2, label %case2 ]

case0:
  br label %join

case1:
  br label %join

case2:
  br label %join

join:
  %array = phi ptr addrspace(3) [ @a0, %case0 ], [ @a1, %case1 ], [ @a2, %case2 ], [ @a3, %entry ]
  %at = getelementptr i32, ptr addrspace(3) %array, i32 %t
  %r = load i32, ptr addrspace(3) %at
  store i32 %r, ptr addrspace(1) %own
  ret void
}
