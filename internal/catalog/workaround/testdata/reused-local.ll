; BUILD: libnvvm-13.0 sm_90,libnvvm-13.0 sm_120

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %sink = alloca [8 x i32]
  %table = alloca [8 x i32]
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  store [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8], ptr %table
  %i = and i32 %t, 7
  %entry = getelementptr i32, ptr %table, i32 %i
  store i32 %t, ptr %entry
  %j = lshr i32 %t, 2
  %other = getelementptr i32, ptr %table, i32 %j
  %x = load i32, ptr %other
  store i32 %x, ptr addrspace(1) %own

  %next = getelementptr i32, ptr addrspace(1) %own, i32 32
  %out = addrspacecast ptr addrspace(1) %next to ptr
  %unread = getelementptr i32, ptr %sink, i32 %i
  %wanted = icmp ult i32 %t, 9
  %to = select i1 %wanted, ptr %out, ptr %unread
  store i32 77, ptr %to
  ret void
}
