; BUILD: libnvvm-13.0 sm_90
; PTX: \b111;

define ptx_kernel void @k(ptr addrspace(1) %p) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %a = fdiv float 0.0, 0.0
  %b = fdiv float 0.0, 0.0
  %same = fcmp oeq float %a, %b
  %r = select i1 %same, i32 111, i32 222
  store i32 %r, ptr addrspace(1) %own
  ret void
}
