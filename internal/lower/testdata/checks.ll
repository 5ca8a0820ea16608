; RUN: opaque sm_80 checks

declare void @__assertfail(ptr, ptr, i32, ptr, i64)

define internal void @fail() {
  call void @__assertfail(ptr null, ptr null, i32 1, ptr null, i64 1)
  ret void
}

define ptx_kernel void @k(ptr %flag) {
entry:
  call void @fail()
  br label %count
count:
  %i = phi i32 [0, %entry], [%next, %count]
  call void @llvm.nvvm.barrier0()
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 9
  br i1 %more, label %count, label %wait
wait:
  %seen = load volatile i1, ptr %flag
  br i1 %seen, label %end, label %wait
end:
  ret void
}

; CHECK: @fail(i64 [[PATH:%[^ )]+]])
; CHECK: call void @__gonvvm_fail(i32 1, i64 [[PATH]], i64 0, i64 0)
; CHECK-NEXT: call void @__assertfail(
; CHECK: call void @fail(i64
; CHECK-NOT: exit
; CHECK: {{^}}wait:
; CHECK: @ready exit
