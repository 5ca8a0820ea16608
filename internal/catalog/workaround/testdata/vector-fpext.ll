; BUILD: llc-14 sm_80
; ALSO: half-as-i16

@table = addrspace(4) global [2 x <8 x half>] [<8 x half> splat (half 3.0), <8 x half> splat (half 5.0)]

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %t = load i32, ptr addrspace(1) %own
  %i = and i32 %t, 1
  %at = getelementptr <8 x half>, ptr addrspace(4) @table, i32 %i
  %h = load <8 x half>, ptr addrspace(4) %at
  %f = fpext <8 x half> %h to <8 x float>
  %sum = call float @llvm.vector.reduce.fadd.v8f32(float 0.0, <8 x float> %f)
  %r = fptosi float %sum to i32
  store i32 %r, ptr addrspace(1) %own
  ret void
}
