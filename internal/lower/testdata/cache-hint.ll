; RUN: opaque sm_80 streaming

define i32 @f(ptr addrspace(1) %p) {
  %r = load i32, ptr addrspace(1) %p
  ret i32 %r
}

; CHECK: ld.global.cs.b32
