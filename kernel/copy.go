package kernel

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/async"
)

// CopyOption changes an asynchronous copy.
type CopyOption struct {
	name  string
	value ir.Value
	cache ir.CacheHint
}

// ZeroFrom has a [CopyAsync] read only the elements before n, and fill the rest with zeros.
func ZeroFrom(n I32) CopyOption { return CopyOption{name: "ZeroFrom", value: n.v} }

// Multicast has a bulk load write to the same place, and report to the same barrier, in
// each block of the cluster whose rank has its bit set. A [Builder.ClusterBarrier] comes
// between the Init of those barriers and the load.
func Multicast(ranks U16) CopyOption { return CopyOption{name: "Multicast", value: ranks.v} }

// CacheHint tells L2 that the global memory of a bulk copy is [ir.Streaming] or [ir.EvictLast].
func CacheHint(hint ir.CacheHint) CopyOption { return CopyOption{name: "CacheHint", cache: hint} }

// copyOptions are the options of one call, by name.
type copyOptions map[string]CopyOption

func readCopyOptions(b *ir.Builder, options []CopyOption, allowed ...string) copyOptions {
	given := copyOptions{}
	for _, o := range options {
		if before, twice := given[o.name]; twice && before != o {
			fail(b, "this copy has two options "+o.name, "keep one of them")
		}
		if given[o.name] = o; o.name != "" && !slices.Contains(allowed, o.name) {
			fail(b, "this copy has no option "+o.name, "leave it out")
		}
	}
	return given
}

// multicast returns the operand of that option, and the flag that says it is given.
func (given copyOptions) multicast() (ranks, flag ir.Value) {
	if o, ok := given["Multicast"]; ok {
		return o.value, ir.Bool(true)
	}
	return ir.Zero(ir.I16), ir.Bool(false)
}

// policy is like multicast for the cache hint.
func (given copyOptions) policy(b *ir.Builder) (policy, flag ir.Value) {
	o, ok := given["CacheHint"]
	if !ok {
		return ir.Zero(ir.I64), ir.Bool(false)
	}
	if policy, ok = async.Policy(b, o.cache); !ok {
		policy = fail(b, "a bulk copy cannot take that cache hint", "use ir.Streaming or ir.EvictLast")
	}
	return policy, ir.Bool(true)
}

// spanning returns the address p, and reports if n elements from there pass the end of its array.
func (k *Builder) spanning(p address, n int64) ir.Value {
	if p.first == p.end || p.end >= n {
		return p.v
	}
	return fail(k.IR(), fmt.Sprintf("%d elements do not fit, since the array ends after %d", n, p.end), "copy fewer, or make the array longer")
}

// CopyAsync starts to copy n elements from global to shared memory, without using
// registers. They take 4, 8 or 16 bytes, and both addresses are multiples of that. To
// wait for it, use [Builder.CommitCopies] and [Builder.WaitCopies], or
// [MBarrier.ArriveAfterCopies]. It needs sm_80.
func CopyAsync[V Value](k *Builder, dst Shared[V], src In[V], n int, options ...CopyOption) {
	name, ok := async.Copy(k.IR(), int64(n), int64(sizeOf[V]()))
	if !ok {
		return
	}
	args := []ir.Value{k.spanning(dst.address, int64(n)), src.v}
	if o, ok := readCopyOptions(k.IR(), options, "ZeroFrom")["ZeroFrom"]; ok {
		count := I32{val: val{k.IR(), o.value}}.Max(k.I32(0)).Min(k.I32(int32(n))) // more would be undefined
		name, args = name+".s", append(args, k.IR().Mul(count.v, i32(sizeOf[V]())))
	}
	k.IR().Intrinsic(name, args...)
}

// CommitCopies makes a group of the thread's [CopyAsync] calls that are in none yet.
func (k *Builder) CommitCopies() { k.IR().Intrinsic("cp.async.commit.group") }

// WaitCopies waits until all but the newest so many of the thread's groups are done.
// Other threads can read the data after a barrier.
func (k *Builder) WaitCopies(pending int) {
	k.IR().Intrinsic("cp.async.wait.group", k.groups(ir.I32, pending))
}

func (k *Builder) groups(t ir.Type, n int) ir.Value { return async.Groups(k.IR(), t, int64(n)) }

// bulkBytes returns the size of a bulk copy of n elements with the shared memory at p.
func bulkBytes[V Value](k *Builder, p Shared[V], n I32) (address, bytes ir.Value) {
	count, constant := n.v.Int()
	if size := count * int64(sizeOf[V]()); constant && (size <= 0 || size%async.BulkBytes != 0) {
		return p.v, fail(k.IR(), fmt.Sprintf("a bulk copy cannot move %d bytes", size), "copy a multiple of 16 bytes")
	}
	return k.spanning(p.address, count), k.IR().Mul(n.v, i32(sizeOf[V]()))
}

// LoadBulk has the copy engine bring n elements from global to shared memory, and
// report their bytes to done; see [MBarrier.ArriveExpecting]. One thread calls it. The
// size and both addresses are multiples of 16 bytes. It needs sm_90.
func LoadBulk[V Value](k *Builder, dst Shared[V], src In[V], n I32, done MBarrier, options ...CopyOption) {
	given := readCopyOptions(k.IR(), options, "Multicast", "CacheHint")
	ranks, multicast := given.multicast()
	policy, hinted := given.policy(k.IR())
	to, bytes := bulkBytes(k, dst, n)
	k.IR().Intrinsic("cp.async.bulk.global.to.shared.cluster",
		k.IR().SpaceCast(to, addrspace.ClusterShared), done.pointer(k), src.v, bytes, ranks, policy, multicast, hinted)
}

// StoreBulk is the opposite of [LoadBulk]. What threads wrote to src needs
// [Builder.FenceAsync] and a barrier first. To wait for it, use
// [Builder.CommitBulk] and [Builder.WaitBulk].
func StoreBulk[V Value](k *Builder, dst Global[V], src Shared[V], n I32, options ...CopyOption) {
	policy, hinted := readCopyOptions(k.IR(), options, "CacheHint").policy(k.IR())
	from, bytes := bulkBytes(k, src, n)
	k.IR().Intrinsic("cp.async.bulk.shared.cta.to.global", dst.v, from, bytes, policy, hinted)
}

// CommitBulk makes a group of the thread's bulk and tensor stores that are in none yet.
func (k *Builder) CommitBulk() { k.IR().Intrinsic("cp.async.bulk.commit.group") }

// WaitBulk waits until all but the newest so many of the thread's groups are written.
func (k *Builder) WaitBulk(pending int) {
	k.IR().Intrinsic("cp.async.bulk.wait.group", k.groups(ir.I32, pending))
}

// WaitBulkRead waits only until those groups have read their shared memory, which
// can then be used again.
func (k *Builder) WaitBulkRead(pending int) {
	k.IR().Intrinsic("cp.async.bulk.wait.group.read", k.groups(ir.I32, pending))
}

// FenceAsync orders the thread's ordinary accesses to memory in space against later
// ones by bulk copies and [WGMMA], which a barrier alone does not. The space is Shared,
// Global, or Generic for both. It needs sm_90.
func (k *Builder) FenceAsync(space addrspace.Space) {
	suffix, ok := map[addrspace.Space]string{addrspace.Generic: "", addrspace.Global: ".global", addrspace.Shared: ".shared_cta"}[space]
	if !ok {
		fail(k.IR(), fmt.Sprintf("bulk copies do not use %v memory", space), "pass addrspace.Shared, Global or Generic")
		return
	}
	k.IR().Intrinsic("fence.proxy.async" + suffix)
}
