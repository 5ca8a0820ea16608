; RUN: opaque sm_80

define i32 @f(ptr %p) {
  %r = atomicrmw add ptr %p, i32 1 release
  ret i32 %r
}

; CHECK: atom.release.sys.add.u32
