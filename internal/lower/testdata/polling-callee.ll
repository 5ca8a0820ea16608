; RUN: opaque sm_80

define void @callee(ptr %p) noinline {
  store i32 0, ptr %p
  ret void
}

define ptx_kernel void @k(ptr %p) {
entry:
  br label %poll
poll:
  %wait = load volatile i1, ptr %p
  br i1 %wait, label %poll, label %done
done:
  call void @callee(ptr %p)
  ret void
}

; CHECK-NOT: noinline
; CHECK: alwaysinline
; CHECK-NOT: noinline
