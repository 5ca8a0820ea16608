; RUN: opaque sm_80

define i32 @f() {
  %r = call i32 @llvm.nvvm.activemask()
  ret i32 %r
}

; CHECK: "// site
; CHECK-NEXT: activemask
; CHECK-NEXT: "// site
