%gonvvm.TensorMap = type { [64 x bfloat] }
%struct.CUtensorMap_st = type { [16 x i64] }
%Table = type { [32 x float] }

define ptx_kernel void @k(
    ptr byval(%gonvvm.TensorMap) align 64 "nvvm.grid_constant" %typed,
    ptr byval(%struct.CUtensorMap_st) align 64 "nvvm.grid_constant" %any,
    ptr byval(%Table) align 64 "nvvm.grid_constant" %table,
    bfloat %scale) {
  ret void
}
