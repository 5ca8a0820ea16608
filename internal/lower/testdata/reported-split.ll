; RUN: opaque sm_100 splits

define i1 @f(i32 %n, i32 %c) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wanted = icmp sgt i32 %i, %c
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end

end:
  ret i1 %wanted
}

; CHECK: [[I:%.+]] = call i32 @llvm.nvvm.move.i32(i32 %i)
; CHECK: %wanted = icmp sgt i32 [[I]]
; CHECK: %more = icmp slt i32 %next, %n
