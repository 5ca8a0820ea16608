; BUILD: llc-22 sm_90

@b = internal addrspace(3) global i8 undef

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %first = icmp eq i32 %tid, 0
  br i1 %first, label %alone, label %end

alone:
  store i8 5, ptr addrspace(3) @b
  %old = atomicrmw add ptr addrspace(3) @b, i8 1 syncscope("device") monotonic
  %new = load i8, ptr addrspace(3) @b
  store i8 %new, ptr addrspace(1) %own
  br label %end

end:
  ret void
}
