; RUN: opaque sm_80

@x = addrspace(1) global i32 7
@p = addrspace(1) global ptr addrspace(1) @x

; CHECK: @p = addrspace(1) global ptr addrspace(1) @x
