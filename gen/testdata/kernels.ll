; Every kind of type and name that the generated code has to cope with.

%struct.Particle = type { i8, <4 x float>, double, [3 x i16] }
%struct.Span = type { i32, float*, i8*, <3 x float> }
%Packed = type <{ i8, i32, i16 }>
%Flexible = type { i32, [0 x float] }
%Module = type { half, i128 }
%"odd\0Aname`" = type { i64, %struct.Particle }

@table = addrspace(4) global [4 x float] zeroinitializer
@count = addrspace(1) global i64 0
@origin = addrspace(1) global %struct.Particle zeroinitializer
@span = addrspace(1) global %struct.Span zeroinitializer
@bits = addrspace(1) global <16 x i1> zeroinitializer

define ptx_kernel void @scalars(i1 %a, i8 %b, i16 %c, i32 %d, i64 %e, half %f, float %g, double %h) {
  ret void
}

define ptx_kernel void @buffers(float* noalias %x, i8* %raw, <3 x float>* %points, [0 x i32]* %open, float** %rows) {
  ret void
}

define ptx_kernel void @by_value(%struct.Particle %p, %struct.Span* byval(%struct.Span) %s, { i16, i32 } %pair, %Packed* byval(%Packed) %packed) {
  ret void
}

define ptx_kernel void @in_memory(%struct.Particle* %a, %struct.Span* %b, %Packed* %c, %Flexible* %d, %Module* %e, %"odd\0Aname`"* %f, {}* %g) {
  ret void
}

define ptx_kernel void @close(i32 %type, i32 %len, i32 %mod, i32 %config, i32 %a.b, i32 %a_b, i32 %"\0A", i32 %0, i32 %device) {
  ret void
}

define ptx_kernel void @_ZN2ns5scaleEPf(float* %x) {
  ret void
}

define ptx_kernel void @_Z4fillPf(float* %x) {
  ret void
}

define ptx_kernel void @_Z4fillPd(double* %x) {
  ret void
}

define ptx_kernel void @bounded() {
  call void asm sideeffect "// `quoted`\0A//go:generate false\0A", ""()
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{void ()* @bounded, !"maxntidx", i32 64}
