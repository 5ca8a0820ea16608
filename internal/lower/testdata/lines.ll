; RUN: opaque sm_80 lines

define void @f() {
  ret void
}

; CHECK: ret void, !dbg [[AT:![0-9]+]]
; CHECK: [[AT]] = !DILocation(line: 4,
