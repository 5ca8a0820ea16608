; RUN: opaque sm_80

define i1 @f(i1 %x) {
  %r = call i1 @llvm.ctlz.i1(i1 %x, i1 false)
  ret i1 %r
}

; CHECK: %r = xor i1 %x, true
