; RUN: typed sm_90

define i32* @f(float addrspace(7)* %p) {
  %r = addrspacecast float addrspace(7)* %p to i32*
  ret i32* %r
}

; CHECK: bitcast float* %p to i32*
; CHECK-NOT: addrspace
