; arch: sm_80
@counter = addrspace(1) global i32 0
@shadow = alias i32, i32 addrspace(1)* @counter ; want unsupported: no visible alias

define void @dominance(i1 %c) {
entry:
  %a = add i32 %b, 1 ; want dominance: %b is used before it is defined
  %b = add i32 %a, 1
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 2
  br label %join
join:
  %y = add i32 %x, 1 ; want dominance: not defined on every path
  br label %entry ; want terminators: entry block
}

define i32 @phis(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %missing = phi i32 [ 1, %then ] ; want phis: no value from %entry
  %stranger = phi i32 [ 1, %then ], [ 2, %join ] ; want phis: does not branch to it
  %twice = phi i32 [ 1, %then ], [ 2, %entry ], [ 3, %entry ] ; want phis: two values
  %sum = add i32 %twice, 1
  %late = phi i32 [ 1, %then ], [ 2, %entry ] ; want phis: follows other instructions
  ret i32 %late
}

define float @types(i32* %p, i64 %n) {
  %a = load float, i32* %p ; want types: cannot load float through i32*
  %b = fadd i64 %n, 1 ; want types: floating-point
  %c = zext i64 %n to i32 ; want casts: use trunc
  %d = call i32 @phis(i64 %n) ; want types: argument 1 of @phis is i1
  %e = atomicrmw add i32* %p, i32 1 unordered ; want types: needs an ordering
  %f = call i32 asm "mov.u32 $0, $1;", "=r"() ; want inline-asm: uses $1
  ret i64 %n ; want types: returns float, not i64
}

!nvvm.annotations = !{!0, !1}
!0 = !{void (i1)* @dominance, !"maxntid", i32 64} ; want annotations: did you mean maxntidx?
!1 = !{void (i1)* @dominance, !"kernel"} ; want annotations: pairs

define ptx_kernel void @slices(
    float* "gonvvm.slice"="4" %good, i64 %n,
    float* "gonvvm.slice"="8" %wide, i64 %m, ; want kernel-signature: float does not take 8 bytes
    i8* "gonvvm.slice" %unsized, i64 %k, ; want kernel-signature: not a positive number
    i64 "gonvvm.slice"="4" %number, ; want kernel-signature: not a plain pointer
    float* "gonvvm.slice"="4" %last) { ; want kernel-signature: no i64 follows
  ret void
}
