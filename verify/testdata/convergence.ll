; arch: sm_80
@flag = addrspace(1) global i32 0

define internal void @sync() convergent {
  call void @llvm.nvvm.barrier0()
  ret void
}

define internal void @syncIf(i1 %c) convergent {
  br i1 %c, label %yes, label %no
yes:
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: the branch at line 10 depends on tid.y
  br label %no
no:
  ret void
}

define internal i32 @lesser(i32 %a, i32 %b) {
  %c = icmp slt i32 %a, %b
  %r = select i1 %c, i32 %a, i32 %b
  ret i32 %r
}

define void @unmarked() { ; want convergent-function: at line 5
  call void @sync()
  ret void
}

define ptx_kernel void @calls(i32 %n) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  %mine = call i32 @lesser(i32 %t, i32 %n)
  %ours = call i32 @lesser(i32 8, i32 %n)
  %some = icmp eq i32 %mine, 0
  %all = icmp eq i32 %ours, 0
  call void @syncIf(i1 %some)
  br i1 %all, label %together, label %next
together:
  call void @sync()
  br label %next
next:
  br i1 %some, label %apart, label %end
apart:
  call void @sync() ; want divergent-barrier: leads to the barrier at line 5
  call void asm sideeffect "bar.sync 0;", ""() convergent ; want divergent-barrier: line 41
  call void asm sideeffect "bar.sync 1, 64;", ""() convergent
  call void @llvm.nvvm.barrier.sync(i32 2)
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @loops(i32 %n) {
entry:
  %count = alloca i32
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 0, ptr %count
  br label %uneven
uneven:
  %i = load i32, ptr %count
  %i1 = add i32 %i, 1
  store i32 %i1, ptr %count
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: line 65
  %more = icmp ult i32 %i1, %t
  br i1 %more, label %uneven, label %even
even:
  %j = phi i32 [ 0, %uneven ], [ %ja, %a ], [ %jb, %b ]
  call void @llvm.nvvm.barrier0()
  %again = icmp ult i32 %j, %n
  br i1 %again, label %body, label %after
body:
  br i1 %more, label %a, label %b
a:
  %ja = add i32 %j, 1
  br label %even
b:
  %jb = add i32 %j, 1
  br label %even
after:
  %rounds = load i32, ptr %count
  %few = icmp ult i32 %rounds, 4
  br i1 %few, label %late, label %end
late:
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: line 82
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @joins(ptr addrspace(1) %p) {
entry:
  %ticket = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %first = icmp eq i32 %ticket, 0
  br i1 %first, label %won, label %join
won:
  br label %join
join:
  %c = phi i1 [ true, %won ], [ false, %entry ]
  br i1 %c, label %apart, label %forever
apart:
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: the result of the atomic at line 93
  br label %forever
forever:
  br i1 %first, label %poll, label %meet
poll:
  store volatile i32 0, ptr addrspace(1) %p
  br label %meet
meet:
  call void @llvm.nvvm.barrier0()
  br label %forever
}

define ptx_kernel void @warps(i32 %n) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %two = icmp ule i32 %t, 63
  br i1 %two, label %whole, label %end
whole:
  %a = call i32 @llvm.nvvm.shfl.sync.idx.i32(i32 -1, i32 %t, i32 0, i32 31)
  %leader = icmp eq i32 %a, %n
  br i1 %leader, label %agreed, label %end
agreed:
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %half = icmp ult i32 %t, 48
  br i1 %half, label %part, label %end
part:
  call i32 @llvm.nvvm.shfl.sync.down.i32(i32 65535, i32 %t, i32 1, i32 31)
  call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %t, i32 1, i32 31) ; want divergent-warp: line 126
  call i32 @llvm.nvvm.redux.sync.add(i32 %t, i32 -1) ; want divergent-warp: lanes
  br label %end
end:
  call i32 asm "vote.sync.ballot.b32 $0, 1, -1;", "=r"() ; want convergent-asm: convergent
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @leaves(i32 %n) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %bad = icmp eq i32 %t, 999
  br i1 %bad, label %trap, label %checked
trap:
  call void @llvm.trap()
  unreachable
checked:
  call void @llvm.nvvm.barrier0()
  %past = icmp uge i32 %t, %n
  br i1 %past, label %end, label %work
work:
  call void @llvm.nvvm.barrier0() ; want early-exit: can end before
  br label %end
end:
  ret void
}

define ptx_kernel void @bounded() "nvvm.reqntid"="128" {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %every = icmp ult i32 %t, 128
  br i1 %every, label %all, label %end
all:
  call void @llvm.nvvm.barrier0()
  br label %end
end:
  store i32 0, ptr addrspace(1) @flag
  ret void
}

define ptx_kernel void @tiles(i32 %n) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %even
even:
  %i = phi i32 [ %t, %entry ], [ %next, %even ]
  call void @llvm.nvvm.barrier0()
  %next = add i32 %i, %n
  %base = sub i32 %next, %t
  %more = icmp slt i32 %base, 4096
  br i1 %more, label %even, label %uneven
uneven:
  %j = phi i32 [ %t, %even ], [ %step, %uneven ]
  call void @llvm.nvvm.barrier0() ; want divergent-barrier: can miss
  %step = add i32 %j, 256
  %again = icmp slt i32 %step, %n
  br i1 %again, label %uneven, label %end
end:
  ret void
}
