; BUILD: llc-22 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %n = trunc i32 %t to i16
  %x = sub i16 %n, 9
  %least = call i16 @llvm.smin.i16(i16 %x, i16 4)
  store i16 %least, ptr addrspace(1) %mem
  %hidden = call i16 @llvm.nvvm.move.i16(i16 %least)
  %same = icmp eq i16 %hidden, 4
  %r = zext i1 %same to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
