; BUILD: libnvvm-13.0 sm_90

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %mem = getelementptr [1024 x i8], ptr addrspace(1) %p, i32 %tid, i32 1024
  %n = load i64, ptr addrspace(1) %mem
  %negative = icmp slt i64 %n, 0
  %v = select i1 %negative, double -0.3, double 0.7
  %same = call double @llvm.copysign.f64(double %v, double %v)
  %larger = call double @llvm.maximum.f64(double %same, double %v)
  store double %larger, ptr addrspace(1) %mem
  ret void
}
