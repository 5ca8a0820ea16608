; RUN: opaque sm_80

define ptx_kernel void @k() {
  ret void
}

; CHECK: target triple = "nvptx64-nvidia-cuda"
; CHECK: !nvvm.annotations
; CHECK: !{ptr @k, !"kernel", i32 1}
