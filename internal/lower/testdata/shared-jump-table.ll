; RUN: opaque sm_80

@a = internal addrspace(3) global i32 undef
@b = internal addrspace(3) global i32 undef

define ptr addrspace(3) @f(i1 %c) {
  %r = select i1 %c, ptr addrspace(3) @a, ptr addrspace(3) @b
  ret ptr addrspace(3) %r
}

; CHECK: "no-jump-tables"="true"
