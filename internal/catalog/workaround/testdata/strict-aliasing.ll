; BUILD: libnvvm-13.0 sm_90

%triple = type { i32, i32, i32 }

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %a = alloca [2 x %triple], align 8
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr i32, ptr addrspace(1) %p, i32 %tid
  %across = getelementptr inbounds [2 x %triple], ptr %a, i32 0, i32 0, i32 2
  store <2 x i32> zeroinitializer, ptr %across, align 8
  %i = and i32 %tid, 1
  %field = getelementptr inbounds [2 x %triple], ptr %a, i32 0, i32 %i, i32 0
  store i32 7, ptr %field
  %v = load <2 x i32>, ptr %across, align 8
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %r = add i32 %x, %y
  store i32 %r, ptr addrspace(1) %own
  ret void
}
