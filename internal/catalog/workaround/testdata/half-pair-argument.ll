; BUILD: llc-19 sm_90,libnvvm-13.0 sm_120

define half @sum({ half, half } %pair, <3 x half> %lanes) noinline {
  %a = extractvalue { half, half } %pair, 1
  %b = extractelement <3 x half> %lanes, i32 1
  %r = fadd half %a, %b
  ret half %r
}

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %r = call half @sum({ half, half } { half 1.0, half 2.0 }, <3 x half> <half 3.0, half 4.0, half 5.0>)
  store half %r, ptr addrspace(1) %own
  ret void
}
