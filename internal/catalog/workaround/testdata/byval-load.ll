; BUILD: libnvvm-13.0 sm_90

define void @copy(ptr byval({ i8, i32 }) align 4 %s, ptr addrspace(1) %to) noinline {
  %whole = load { i8, i32 }, ptr %s
  store { i8, i32 } %whole, ptr addrspace(1) %to
  ret void
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %s = addrspacecast ptr addrspace(1) %mem to ptr
  %to = getelementptr i8, ptr addrspace(1) %mem, i32 64
  call void @copy(ptr byval({ i8, i32 }) align 4 %s, ptr addrspace(1) %to)
  ret void
}
