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

; A block that never goes on, as that of a failed check, does not make its loop one that polls.
define void @report(ptr %p) noinline {
  %old = atomicrmw xchg ptr %p, i32 1 monotonic
  ret void
}

define ptx_kernel void @checked(ptr %p) {
entry:
  br label %loop
loop:
  %passes = load i1, ptr %p
  br i1 %passes, label %next, label %failed
failed:
  call void @report(ptr %p)
  unreachable
next:
  br label %loop
}

; CHECK-NOT: noinline
; CHECK: alwaysinline
; CHECK-NOT: noinline
; CHECK: define void @report({{.*}}noinline
