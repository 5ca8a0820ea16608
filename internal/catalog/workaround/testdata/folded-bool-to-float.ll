; BUILD: llc-19 sm_90,llc-14 sm_80

define ptx_kernel void @k(ptr addrspace(1) %p) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %own = getelementptr [4 x i32], ptr addrspace(1) %p, i32 %tid
  %t = load <2 x i32>, ptr addrspace(1) %own
  %low = icmp ult <2 x i32> %t, <i32 20, i32 20>
  %odd = trunc <2 x i32> %t to <2 x i1>
  %both = and <2 x i1> %low, %odd
  %masks = sext <2 x i1> %both to <2 x i32>
  %floats = sitofp <2 x i32> %masks to <2 x float>
  %words = bitcast <2 x float> %floats to <2 x i32>
  store <2 x i32> %words, ptr addrspace(1) %own

  %next = getelementptr i32, ptr addrspace(1) %own, i32 2
  %u = load i32, ptr addrspace(1) %next
  %small = icmp ult i32 %u, 20
  %late = icmp ugt i32 %tid, 1
  %b = and i1 %small, %late
  %mask = sext i1 %b to i64
  %f = sitofp i64 %mask to float
  %r = bitcast float %f to i32
  store i32 %r, ptr addrspace(1) %next
  ret void
}
