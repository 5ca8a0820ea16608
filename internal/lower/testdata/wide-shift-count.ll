; RUN: opaque sm_80

define i32 @f(i32 %x, i64 %n) {
  %count = trunc i64 %n to i32
  %fits = icmp ult i64 %n, 32
  %moved = shl i32 %x, %count
  %r = select i1 %fits, i32 %moved, i32 0
  ret i32 %r
}

; CHECK-DAG: @llvm.nvvm.move.i32(i32 %count)
; CHECK-DAG: @llvm.is.constant.i32(i32 %count)
; CHECK: %moved = shl i32 %x, %select
