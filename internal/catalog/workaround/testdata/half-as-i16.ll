; BUILD: libnvvm-13.0 sm_90

define half @second(i32 %x, half %y) noinline {
  ret half %y
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %h = uitofp i32 %t to half
  %back = call half @second(i32 %t, half %h)
  %r = fptoui half %back to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
