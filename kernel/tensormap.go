package kernel

import (
	"fmt"
	"reflect"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// TensorMap is a parameter that describes a tensor in global memory to the copy engine
// (TMA), which moves one box of it at a time. The host makes it with device.NewTensorMap.
//
// One thread starts each copy. It names the box by the coordinates of its first element,
// one for each axis of the map, innermost first. In shared memory the box is dense and
// swizzled as the map says, at a multiple of 128 bytes, or of eight times the swizzle.
// It needs sm_90.
type TensorMap[V Value] struct {
	_ [0]func(V) // so that Go can neither convert nor compare it
	val
}

const (
	tensorMapBytes = 128
	tensorMapAlign = 64
	maxTensorRank  = 5
)

func (TensorMap[V]) from(x val) Value { return TensorMap[V]{val: x} }

// descriptorType mentions V, so that a launch can check the map's elements.
func (TensorMap[V]) descriptorType() ir.Type {
	return ir.NamedStruct("gonvvm.TensorMap", func(ir.Type) []ir.Type {
		return []ir.Type{ir.Array(tensorMapBytes/sizeOf[V](), TypeOf[V]())}
	})
}

// box returns the end of an intrinsic's name, and the operands that name the box.
func (m TensorMap[V]) box(k *Builder, at []I32) (suffix string, operands []ir.Value) {
	switch kind := TypeOf[V]().Kind(); {
	case kind != ir.IntKind && kind != ir.FloatKind:
		m.v = fail(k.b, fmt.Sprintf("a tensor holds numbers, not %v", typeName(reflect.TypeFor[V]())), "make the parts of an element an axis")
	case len(at) < 1 || len(at) > maxTensorRank:
		m.v, at = fail(k.b, fmt.Sprintf("a tensor cannot have %d axes", len(at)), "give 1 to 5 coordinates"), []I32{k.I32(0)}
	}
	return fmt.Sprintf(".tile.%dd", min(max(len(at), 1), maxTensorRank)), append([]ir.Value{m.v}, encodeAll(k.b, at)...)
}

// Load starts to copy a box to dst, and reports all its bytes to done; see
// [MBarrier.ArriveExpecting]. Elements outside the tensor are filled in.
func (m TensorMap[V]) Load(k *Builder, dst Shared[V], at []I32, done MBarrier, options ...CopyOption) {
	given := readCopyOptions(k.b, options, "Multicast", "CacheHint")
	ranks, multicast := given.multicast()
	policy, hinted := given.policy(k.b)
	suffix, box := m.box(k, at)
	args := append([]ir.Value{k.b.SpaceCast(dst.v, addrspace.ClusterShared), done.pointer(k)}, box...)
	k.b.Intrinsic("cp.async.bulk.tensor.g2s"+suffix, append(args, ranks, policy, multicast, hinted, i32(0))...)
}

// Store starts to copy src to a box, like [StoreBulk]. Elements outside the tensor are
// left out, but no coordinate may be negative.
func (m TensorMap[V]) Store(k *Builder, src Shared[V], at []I32, options ...CopyOption) {
	m.store(k, "s2g", src, at, options)
}

// Reduce is like Store, but combines each element atomically into the one that is there.
// Which reductions an element type has is listed under cp.reduce.async.bulk.tensor in the
// PTX manual; a float32 can only be added.
func (m TensorMap[V]) Reduce(k *Builder, r Reduction, src Shared[V], at []I32, options ...CopyOption) {
	t := TypeOf[V]()
	if t.Kind() == ir.FloatKind && r != ReduceAdd && (t.Bits() > 16 || r > ReduceMax) || t.Kind() == ir.IntKind && t.Bits() < 32 {
		fail(k.b, fmt.Sprintf("the copy engine has no %s for %v", r.name(k.b), typeName(reflect.TypeFor[V]())), "use atomics")
		return
	}
	m.store(k, "reduce."+r.name(k.b), src, at, options)
}

func (m TensorMap[V]) store(k *Builder, name string, src Shared[V], at []I32, options []CopyOption) {
	policy, hinted := readCopyOptions(k.b, options, "CacheHint").policy(k.b)
	suffix, box := m.box(k, at)
	k.b.Intrinsic("cp.async.bulk.tensor."+name+suffix, append(append([]ir.Value{src.v}, box...), policy, hinted)...)
}

// Prefetch starts to bring a box into L2.
func (m TensorMap[V]) Prefetch(k *Builder, at []I32, options ...CopyOption) {
	policy, hinted := readCopyOptions(k.b, options, "CacheHint").policy(k.b)
	suffix, box := m.box(k, at)
	k.b.Intrinsic("cp.async.bulk.tensor.prefetch"+suffix, append(box, policy, hinted)...)
}
