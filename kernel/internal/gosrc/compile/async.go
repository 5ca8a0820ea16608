package compile

import (
	"fmt"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/async"
)

var waits = map[string]string{"WaitCopies": "cp.async.wait.group", "WaitBulk": "cp.async.bulk.wait.group", "WaitBulkRead": "cp.async.bulk.wait.group.read"}

// asyncPrimitive compiles the asynchronous copies, and the waits for them.
func (f *function) asyncPrimitive(c primitiveCall) ([]value, bool) {
	switch b, args := f.b, c.args; c.name {
	case "CopyAsync", "CopyAsyncPadded":
		f.copyAsync(c)
	case "WaitCopies", "WaitBulk", "WaitBulkRead":
		b.Intrinsic(waits[c.name], async.Groups(b, ir.I32, f.known(args[0], "the number of groups")))
	case "LoadBulk", "Multicast":
		ranks := ir.Zero(ir.I16)
		if c.name == "Multicast" {
			ranks = args[3].v
		}
		to, from, bytes := f.bulk(c, addrspace.Shared, addrspace.Global)
		policy, hinted := f.policy(c)
		b.Intrinsic("cp.async.bulk.global.to.shared.cluster", b.SpaceCast(to, addrspace.ClusterShared), f.inSpace(c.name, args[2].v, addrspace.Shared),
			from, bytes, ranks, policy, ir.Bool(c.name == "Multicast"), hinted)
	case "StoreBulk":
		to, from, bytes := f.bulk(c, addrspace.Global, addrspace.Shared)
		policy, hinted := f.policy(c)
		b.Intrinsic("cp.async.bulk.shared.cta.to.global", to, from, bytes, policy, hinted)
	case "MBarrier.ArriveInBlock":
		twin := b.Intrinsic("mapa.shared.cluster", f.inSpace(c.name, args[0].v, addrspace.Shared), f.rank(args[1]))
		b.Intrinsic("mbarrier.arrive.scope."+f.barrierScope(c)+".space.cluster", twin, i32(1))
	case "MBarrier.Test":
		return c.result(f.phaseEnded(c, "test")())
	case "MBarrier.Wait":
		ended := f.phaseEnded(c, "try")
		b.While(func() ir.Value { return b.Not(ended()) }, nil)
	default:
		return nil, false
	}
	return nil, true
}

func (f *function) copyAsync(c primitiveCall) {
	b, dst, src, n, size := f.b, c.args[0], c.args[1], f.known(c.args[2], "the number of elements"), c.types[0].Size()
	name, ok := async.Copy(b, n, size)
	if !ok {
		return
	}
	const short = "index out of range [$1] with length $2"
	f.require(ir.ULt, i64(n-1), dst.len, short)
	operands := []ir.Value{f.inSpace(c.name, dst.v, addrspace.Shared), f.inSpace(c.name, src.v, addrspace.Global)}
	if c.name == "CopyAsync" {
		f.require(ir.ULt, i64(n-1), src.len, short)
	} else { // an empty slice can start anywhere
		operands[1] = b.Select(b.Compare(ir.Eq, src.len, i64(0)), ir.Zero(operands[1].Type()), operands[1])
		read := b.Select(b.Compare(ir.ULt, src.len, i64(n)), src.len, i64(n))
		name, operands = name+".s", append(operands, b.Mul(b.UConvert(read, ir.I32), i32(int(size))))
	}
	f.requireAligned(operands[0], n*size)
	f.requireAligned(operands[1], n*size)
	b.Intrinsic(name, operands...)
}

// bulk returns the addresses and the size of a bulk copy between the first two arguments.
func (f *function) bulk(c primitiveCall, dstSpace, srcSpace addrspace.Space) (to, from, bytes ir.Value) {
	dst, src := c.args[0], c.args[1]
	to, from, bytes = f.inSpace(c.name, dst.v, dstSpace), f.inSpace(c.name, src.v, srcSpace), f.bytesOf(src)
	if n, constant := bytes.Int(); constant && n%async.BulkBytes != 0 {
		f.refuse(f.pos, fmt.Sprintf("a bulk copy cannot move %d bytes", n), "copy a multiple of 16 bytes")
	}
	f.require(ir.ULe, src.len, dst.len, "slice bounds out of range [:$1] with length $2")
	f.requireMultiple(bytes, async.BulkBytes, wrongSize)
	f.requireAligned(to, async.BulkBytes)
	f.requireAligned(from, async.BulkBytes)
	return to, from, f.b.UConvert(bytes, ir.I32)
}

// policy returns the operand for a bulk copy's hint, and the flag that says it is given.
func (f *function) policy(c primitiveCall) (policy, flag ir.Value) {
	options := f.options(c)
	if len(options) == 0 {
		return i64(0), ir.Bool(false)
	}
	policy, ok := async.Policy(f.b, take(&options, ir.CacheHint(0)))
	if !ok || len(options) > 0 {
		f.refuse(f.pos, "a bulk copy cannot take those options", "pass gpu.Streaming or gpu.EvictLast, or neither")
	}
	return policy, ir.Bool(true)
}

// phaseEnded returns what builds one look at a barrier.
func (f *function) phaseEnded(c primitiveCall, verb string) func() ir.Value {
	name := "mbarrier." + verb + ".wait.parity.scope." + f.barrierScope(c) + ".space.cta"
	barrier, parity := f.inSpace(c.name, c.args[0].v, addrspace.Shared), f.b.And(c.args[1].v, i32(1))
	return func() ir.Value { return f.b.Intrinsic(name, barrier, parity) }
}

func (f *function) barrierScope(c primitiveCall) string {
	options := f.options(c)
	scope, ok := map[ir.Scope]string{ir.BlockScope: "cta", ir.ClusterScope: "cluster"}[take(&options, ir.BlockScope)]
	if !ok || len(options) > 0 {
		f.refuse(f.pos, "a barrier in shared memory cannot take those options", "pass gpu.BlockScope or gpu.ClusterScope, or neither")
	}
	return scope
}
