; RUN: nvvm7 sm_80

define void @f(i32 %x, ptr %p) {
entry:
  %start = urem i32 %x, 7
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = sub i32 %i, 1
  %again = icmp ult i32 %next, %x
  br i1 %again, label %loop, label %end
end:
  ret void
}

; CHECK: [[REST:%.+]] = urem i32 %x, 7
; CHECK-NEXT: %start = call i32 asm {{.*}}(i32 [[REST]])
