package algo

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// rank takes the next places for a row of digits from the warp's counters, in the order of the lanes.
func rank(k builder, counters kernel.Shared[u32], digit i32) i32 {
	peers := matchDigits(k, digit)
	place := counters.Load(digit).Add(peers.And(k.LanesBelow()).OnesCount())
	k.SyncWarp()
	isLast := peers.Le(kernel.Intrinsic[u32](k.Builder, "sreg.lanemask.le"))
	k.If(isLast, func() { counters.Store(digit, place.Add(k.U32(1))) })
	k.SyncWarp()
	return place.I32()
}

// matchDigits returns the lanes that have the same digit. With so many values, a vote on each bit is quicker than
// match.any. It is PTX because LLVM makes six instructions of each step, where ptxas needs under three.
func matchDigits(k builder, digit i32) u32 {
	b, peers := k.IR(), ir.Int(ir.I32, -1)
	for bit := int64(1); bit < radix; bit *= 4 {
		peers = b.Asm(ir.Asm{Text: matchTwoBits, Constraints: "=r,r,r,n,n"}, peers, kernel.ToIR(k.Builder, digit), ir.Int(ir.I32, bit), ir.Int(ir.I32, 2*bit))
	}
	return kernel.FromIR[u32](k.Builder, peers)
}

const matchTwoBits = `{
.reg .pred p, q;
.reg .b32 x, y;
and.b32 x, $2, $3;
and.b32 y, $2, $4;
setp.ne.u32 p, x, 0;
setp.ne.u32 q, y, 0;
vote.sync.ballot.b32 x, p, -1;
vote.sync.ballot.b32 y, q, -1;
@!p not.b32 x, x;
@!q not.b32 y, y;
lop3.b32 $0, $1, x, y, 0x80;
}`
