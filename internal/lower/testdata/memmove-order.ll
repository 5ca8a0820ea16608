; RUN: opaque sm_80

define void @f(ptr %to, ptr %from) {
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 3, i1 false)
  ret void
}

; CHECK-COUNT-3: load i8
; CHECK-COUNT-3: store i8
