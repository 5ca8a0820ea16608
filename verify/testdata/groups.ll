; arch: sm_90a
@flag = addrspace(1) global i32 0

define ptx_kernel void @square() "nvvm.reqntid"="16,16" {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %row = shl i32 %y, 4
  %t = add i32 %row, %x
  %first = icmp ult i32 %t, 64
  br i1 %first, label %linear, label %end
linear:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %rows = icmp ult i32 %y, 2
  br i1 %rows, label %twoRows, label %end
twoRows:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %column = mul i32 %x, 16
  %u = add i32 %column, %y
  %left = icmp ult i32 %u, 32
  br i1 %left, label %transposed, label %end
transposed:
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ; want divergent-warp: line 20
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define internal void @firstWarp(i32 %width, i32 %from) convergent {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %row = mul i32 %y, %width
  %t = add i32 %row, %x
  %first = icmp ult i32 %t, 32
  br i1 %first, label %whole, label %end
whole:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %u = add i32 %t, %from
  %some = icmp ult i32 %u, 32
  br i1 %some, label %shifted, label %end
shifted:
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ; want divergent-warp: line 40
  br label %end
end:
  ret void
}

define ptx_kernel void @odd() "nvvm.reqntid"="5,7" {
  call void @firstWarp(i32 5, i32 3)
  ret void
}

define ptx_kernel void @unbounded() {
  call void @firstWarp(i32 16, i32 0)
  ret void
}

define ptx_kernel void @named() "nvvm.reqntid"="100" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 128)
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 1, i32 160) ; want launch-bounds: at most 128
  %two = icmp ult i32 %t, 64
  br i1 %two, label %warps, label %end
warps:
  call void @llvm.nvvm.barrier.cta.sync.aligned.count(i32 2, i32 64)
  %few = icmp ult i32 %t, 40
  br i1 %few, label %lanes, label %end
lanes:
  call void @llvm.nvvm.barrier.cta.sync.count(i32 3, i32 64)
  call void @llvm.nvvm.barrier.cta.arrive.aligned.count(i32 3, i32 64) ; want divergent-warp: lanes of the warp
  call void asm sideeffect "bar.sync 3, 64;", ""() convergent ; want divergent-warp: lanes of the warp
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @arms() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %warp = icmp ult i32 %t, 32
  br i1 %warp, label %producer, label %consumer
producer:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 1)
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 2) ; want divergent-barrier: can miss
  br label %again
consumer:
  call void asm sideeffect "bar.sync 1;", ""() convergent
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 3) ; want divergent-barrier: can miss
  br label %again
again:
  %lane = icmp ult i32 %t, 16
  br i1 %lane, label %low, label %high
low:
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: can miss
  call void @llvm.nvvm.barrier.cluster.arrive()
  br label %wait
high:
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: can miss
  call void @llvm.nvvm.barrier.cluster.arrive()
  br label %wait
wait:
  call void @llvm.nvvm.barrier.cluster.wait()
  br i1 %warp, label %alone, label %end
alone:
  call void @llvm.nvvm.barrier.cluster.arrive() ; want divergent-barrier: can miss
  call void @llvm.nvvm.barrier.cluster.wait()
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @groups() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %mine = lshr i32 %t, 5
  %warp = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %mine, i32 0, i32 31)
  %first = icmp ult i32 %warp, 4
  br i1 %first, label %group, label %end
group:
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  %two = icmp ult i32 %warp, 2
  br i1 %two, label %warps, label %end
warps:
  call void @llvm.nvvm.wgmma.fence.sync.aligned() ; want divergent-warp: threads of the warp group
  call void asm sideeffect "wgmma.commit_group.sync.aligned;", ""() convergent ; want divergent-warp: threads of the warp group
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @spareWarp() "nvvm.reqntid"="160" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp ult i32 %t, 128
  br i1 %first, label %group, label %all
group:
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  br label %all
all:
  call void @llvm.nvvm.wgmma.fence.sync.aligned() ; want divergent-warp: a block of 160 leaves 32
  ret void
}

define ptx_kernel void @butterflies() {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %a = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %t, i32 16, i32 31)
  %s16 = add i32 %t, %a
  %b = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %s16, i32 8, i32 31)
  %s8 = add i32 %b, %s16
  %c = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %s8, i32 4, i32 31)
  %s4 = call i32 @llvm.smax.i32(i32 %s8, i32 %c)
  %d = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %s4, i32 2, i32 31)
  %s2 = add i32 %s4, %d
  %e = call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %s2, i32 1, i32 31)
  %s1 = add i32 %s2, %e
  %total = icmp eq i32 %s1, 7
  br i1 %total, label %agreed, label %end
agreed:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %part = icmp eq i32 %s2, 7
  br i1 %part, label %early, label %end
early:
  call void @llvm.nvvm.bar.warp.sync(i32 -1) ; want divergent-warp: lanes of the warp
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}
