; BUILD: libnvvm-13.0 sm_90,libnvvm-13.0 sm_100

define ptr @skip(ptr %p, i32 %n) noinline {
  %r = getelementptr i32, ptr %p, i32 %n
  ret ptr %r
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %local = alloca [4 x i32], align 16
  store [4 x i32] zeroinitializer, ptr %local
  %generic = addrspacecast ptr addrspace(1) %mem to ptr
  %odd = call ptr @skip(ptr %generic, i32 1)
  %first = icmp eq i32 %t, 0
  %to = select i1 %first, ptr %local, ptr %odd
  %b = getelementptr i32, ptr %to, i32 1
  %c = getelementptr i32, ptr %to, i32 2
  %d = getelementptr i32, ptr %to, i32 3
  store i32 1, ptr %to, align 4
  store i32 2, ptr %b, align 4
  store i32 3, ptr %c, align 4
  store i32 4, ptr %d, align 4
  %i = and i32 %t, 3
  %from = getelementptr i32, ptr %local, i32 %i
  %x = load i32, ptr %from
  store i32 %x, ptr addrspace(1) %own
  ret void
}
