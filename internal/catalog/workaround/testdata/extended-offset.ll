; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %none = lshr i32 %t, 5
  %greatest = xor i32 %none, 2147483647
  store volatile i32 %greatest, ptr addrspace(1) %own
  %n = load volatile i32, ptr addrspace(1) %own
  %c = load volatile i32, ptr addrspace(1) %own
  %after = add i32 %n, 1
  %n.wide = sext i32 %n to i64
  %c.wide = sext i32 %c to i64
  %after.wide = sext i32 %after to i64
  %i = sub i64 %n.wide, %c.wide
  %far = sub i64 %after.wide, %c.wide
  %j = add i64 %far, 4294967296
  %first = getelementptr inbounds i32, ptr addrspace(1) %mem, i64 %i
  %second = getelementptr inbounds i32, ptr addrspace(1) %mem, i64 %j
  %x = load i32, ptr addrspace(1) %first
  %y = load i32, ptr addrspace(1) %second
  %sum = add i32 %x, %y
  store i32 %sum, ptr addrspace(1) %own
  ret void
}
