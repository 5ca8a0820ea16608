; BUILD: llc-16 sm_90

define i8 @peek(ptr byval({ i8, i32 }) align 8 %s, i32 %i) noinline {
  %at = getelementptr i8, ptr %s, i32 %i
  %b = load i8, ptr %at
  store volatile i8 0, ptr %at
  ret i8 %b
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %i = and i32 %t, 7
  %s = addrspacecast ptr addrspace(1) %mem to ptr
  %b = call i8 @peek(ptr byval({ i8, i32 }) align 8 %s, i32 %i)
  %r = zext i8 %b to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
