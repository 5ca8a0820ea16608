; Kernels for the tests of gonvvm run.

%Job = type { i8, ptr, <2 x float>, double }
%Point = type { float, float }

@format = private addrspace(1) constant [7 x i8] c"hello\0A\00"

define ptx_kernel void @any(ptr %p) {
  ret void
}

; out holds the bits of each scalar.
define ptx_kernel void @bits(i1 %flag, i8 %byte, i64 %long, half %h, bfloat %b, double %d, i128 %wide, ptr %out) {
  %flag64 = zext i1 %flag to i64
  %byte64 = sext i8 %byte to i64
  %h16 = bitcast half %h to i16
  %h64 = zext i16 %h16 to i64
  %b16 = bitcast bfloat %b to i16
  %b64 = zext i16 %b16 to i64
  %d64 = bitcast double %d to i64
  %high = lshr i128 %wide, 64
  %high64 = trunc i128 %high to i64
  %p1 = getelementptr i64, ptr %out, i32 1
  %p2 = getelementptr i64, ptr %out, i32 2
  %p3 = getelementptr i64, ptr %out, i32 3
  %p4 = getelementptr i64, ptr %out, i32 4
  %p5 = getelementptr i64, ptr %out, i32 5
  %p6 = getelementptr i64, ptr %out, i32 6
  store i64 %flag64, ptr %out
  store i64 %byte64, ptr %p1
  store i64 %long, ptr %p2
  store i64 %h64, ptr %p3
  store i64 %b64, ptr %p4
  store i64 %d64, ptr %p5
  store i64 %high64, ptr %p6
  ret void
}

; job.1[job.0] = job.2.y
define ptx_kernel void @members(%Job %job) {
  %i = extractvalue %Job %job, 0
  %out = extractvalue %Job %job, 1
  %pair = extractvalue %Job %job, 2
  %y = extractelement <2 x float> %pair, i32 1
  %p = getelementptr float, ptr %out, i8 %i
  store float %y, ptr %p
  ret void
}

define ptx_kernel void @points(ptr %points) {
  %p = getelementptr %Point, ptr %points, i32 1, i32 1
  store float 7.0, ptr %p
  ret void
}

define ptx_kernel void @talk() {
  %n = call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @format to ptr), ptr null)
  ret void
}

define ptx_kernel void @race(ptr %p) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %t, ptr %p
  ret void
}

define ptx_kernel void @endless(ptr %p) {
entry:
  br label %loop

loop:
  %old = atomicrmw add ptr %p, i32 1 monotonic
  br label %loop
}

define ptx_kernel void @assembly() {
  call void asm sideeffect "multimem.st.b32 [0], 0;", ""()
  ret void
}

declare i32 @vprintf(ptr, ptr)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
