; RUN: opaque sm_80

define ptx_kernel void @k(ptr byval(i32) "nvvm.grid_constant" %in, ptr %out) {
  %x = load i32, ptr %in
  store i32 %x, ptr %out
  ret void
}

; CHECK: k_param_0
; CHECK: %x = load i32, ptr addrspace(101)
