; BUILD: llc-16 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %low = icmp ult i32 %t, 8
  br i1 %low, label %first, label %rest

first:
  %a = call i32 @llvm.nvvm.activemask()
  %strayA = and i32 %a, 65280
  br label %join

rest:
  %b = call i32 @llvm.nvvm.activemask()
  %strayB = and i32 %b, 255
  br label %join

join:
  %r = phi i32 [ %strayA, %first ], [ %strayB, %rest ]
  store i32 %r, ptr addrspace(1) %own
  ret void
}
