; y = a*x + y with one thread for each element, for the command line:
;   gonvvm run saxpy.ll --grid 1 --block 32 --arg 3 --arg 2.5 --arg 'f32[]=1,2,3' --arg 'f32[3]=1'

define ptx_kernel void @saxpy(i32 %n, float %a, ptr addrspace(1) %x, ptr addrspace(1) %y) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %size
  %i = add i32 %first, %thread
  %within = icmp slt i32 %i, %n
  br i1 %within, label %body, label %exit

body:
  %px = getelementptr float, ptr addrspace(1) %x, i32 %i
  %py = getelementptr float, ptr addrspace(1) %y, i32 %i
  %xi = load float, ptr addrspace(1) %px
  %yi = load float, ptr addrspace(1) %py
  %product = fmul float %a, %xi
  %sum = fadd float %product, %yi
  store float %sum, ptr addrspace(1) %py
  br label %exit

exit:
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
