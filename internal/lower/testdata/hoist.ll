; RUN: opaque sm_80 checks

declare void @__assertfail(ptr, ptr, i32, ptr, i64)

define ptx_kernel void @k(ptr %x, i64 %len, i64 %n) {
entry:
  %counter = alloca i64
  store i64 0, ptr %counter
  br label %head
head:
  %i = load i64, ptr %counter
  %more = icmp slt i64 %i, %n
  br i1 %more, label %body, label %end
body:
  %within = icmp ult i64 %i, %len
  br i1 %within, label %checked, label %panic
panic:
  %marker = call i32 asm "mov.u32 $0, 0; // operands: [$1] of $2", "=r,l,l"(i64 %i, i64 %len)
  call void @__assertfail(ptr null, ptr null, i32 1, ptr null, i64 1)
  unreachable
checked:
  %p = getelementptr i8, ptr %x, i64 %i
  store i8 0, ptr %p
  %next = add i64 %i, 1
  store i64 %next, ptr %counter
  br label %head
end:
  ret void
}

; CHECK: icmp sle i64 %n, %len
; CHECK: br i1 %guard, label %head, label %[[SLOW:.+]]
; CHECK: br i1 true, label %checked,
; CHECK: {{^}}[[SLOW]]:
; CHECK: br i1 %within
