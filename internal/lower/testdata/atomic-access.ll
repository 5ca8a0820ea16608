; RUN: opaque sm_80

define i32 @f(ptr %p) {
  %r = load atomic i32, ptr %p syncscope("device") acquire, align 4
  ret i32 %r
}

; CHECK: ld.acquire.gpu.b32
