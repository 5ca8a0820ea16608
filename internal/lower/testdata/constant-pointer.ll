; RUN: nvvm7 sm_80

@v = addrspace(4) global i32 1
@table = addrspace(4) global ptr addrspacecast (ptr addrspace(4) @v to ptr)

define ptr @f() {
  %r = load ptr, ptr addrspace(4) @table
  ret ptr %r
}

; CHECK: load i64,
; CHECK-NEXT: @llvm.nvvm.move.i64
; CHECK-NEXT: inttoptr
