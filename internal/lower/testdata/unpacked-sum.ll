; RUN: nvvm7 sm_80 hide

define i32 @f(ptr addrspace(1) %p, <2 x i16> %v) {
  %variable = alloca i32
  store i32 1, ptr %variable
  %one = load i32, ptr %variable
  %x = load i32, ptr addrspace(1) %p
  %y = bitcast <2 x i16> %v to i32
  %sum = add i32 %x, %y
  %r = add i32 %sum, %one
  ret i32 %r
}

; CHECK: %one = load
; CHECK: %x = load
; CHECK-NEXT: [[X:%.*]] = call i32 asm sideeffect "", "=r,0"(i32 %x)
; CHECK: [[Y:%.*]] = call i32 asm sideeffect "", "=r,0"(i32 %y)
; CHECK-NEXT: add i32 [[X]], [[Y]]
; CHECK-NEXT: add i32 %sum, %one
