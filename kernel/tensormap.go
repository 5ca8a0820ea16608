package kernel

import (
	"fmt"
	"reflect"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// TensorMap is a parameter that describes a tensor in global memory to the copy engine
// (TMA), which moves one box of it at a time. The host makes it with device.NewTensorMap.
//
// One thread starts each copy. It names the box by the coordinates of its first element,
// one for each axis of the map, innermost first. In shared memory the box is dense and
// swizzled as the map says, at a multiple of 128 bytes, or of eight times the swizzle.
// Only the host knows the swizzle, so a copy aligns its array to 1,024 bytes, and the launch
// checks the axes and the box's offset. It needs sm_90.
type TensorMap[V Value] struct {
	_ [0]func(V) // so that Go can neither convert nor compare it
	val
	rank *int // the coordinates of its first use
}

const maxTensorRank = 5

func (TensorMap[V]) from(x val) Value { return TensorMap[V]{val: x, rank: new(int)} }

// descriptorType mentions V and its sign, so that a launch can check the map's elements.
func (TensorMap[V]) descriptorType() ir.Type {
	name := "gonvvm.TensorMap"
	if s := shapeOf(reflect.TypeFor[V]()); s.leaf != nil {
		if _, isInt := s.leaf.(Index); isInt {
			name += map[bool]string{false: ll.SignedMap, true: ll.UnsignedMap}[s.goType.Unsigned]
		}
	}
	return ir.NamedStruct(name, func(ir.Type) []ir.Type {
		return []ir.Type{ir.Array(ll.TensorMapSize/sizeOf[V](), TypeOf[V]())}
	})
}

// box returns the end of an intrinsic's name, and the operands that name the box.
func (m TensorMap[V]) box(k *Builder, at []I32) (suffix string, operands []ir.Value) {
	switch kind := TypeOf[V]().Kind(); {
	case kind != ir.IntKind && kind != ir.FloatKind:
		m.v = fail(k.IR(), fmt.Sprintf("a tensor holds numbers, not %v", typeName(reflect.TypeFor[V]())), "make the parts of an element an axis")
	case len(at) < 1 || len(at) > maxTensorRank:
		m.v, at = fail(k.IR(), fmt.Sprintf("a tensor cannot have %d axes", len(at)), "give 1 to 5 coordinates"), []I32{k.I32(0)}
	case m.rank == nil:
	case *m.rank != 0 && *m.rank != len(at):
		m.v = fail(k.IR(), fmt.Sprintf("the map is given %d coordinates here, and %d before", len(at), *m.rank), "give one for each of its axes")
	default:
		*m.rank = len(at)
	}
	return fmt.Sprintf(".tile.%dd", min(max(len(at), 1), maxTensorRank)), append([]ir.Value{m.v}, encodeAll(k.IR(), at)...)
}

// Load starts to copy a box to dst, and reports all its bytes to done; see
// [MBarrier.ArriveExpecting]. Elements outside the tensor are filled in.
func (m TensorMap[V]) Load(k *Builder, dst Shared[V], at []I32, done MBarrier, options ...CopyOption) {
	given := readCopyOptions(k.IR(), options, "Multicast", "CacheHint")
	ranks, multicast := given.multicast()
	policy, hinted := given.policy(k.IR())
	suffix, box := m.box(k, at)
	args := append([]ir.Value{k.IR().SpaceCast(k.aligned(dst.v, ll.BoxAlign), addrspace.ClusterShared), done.pointer(k)}, box...)
	k.IR().Intrinsic("cp.async.bulk.tensor.g2s"+suffix, append(args, ranks, policy, multicast, hinted, i32(0))...)
}

// Store starts to copy src to a box, like [StoreBulk]. Elements outside the tensor are
// left out, but for those that share 16 bytes with the end of a row. No coordinate may be negative.
func (m TensorMap[V]) Store(k *Builder, src Shared[V], at []I32, options ...CopyOption) {
	m.store(k, "s2g", src, at, options)
}

// Reduce is like Store, but combines each element atomically into the one that is there.
//
//	ReduceAdd                       I32, U32, U64, F16, BF16, F32
//	ReduceMin, ReduceMax            I32, U32, I64, U64, F16, BF16
//	ReduceAnd, ReduceOr, ReduceXor  I32, U32, I64, U64
func (m TensorMap[V]) Reduce(k *Builder, r Reduction, src Shared[V], at []I32, options ...CopyOption) {
	if !reduces[V](r) {
		fail(k.IR(), fmt.Sprintf("the copy engine has no %s for %v", r.name(k.IR()), typeName(reflect.TypeFor[V]())), "use atomics")
		return
	}
	m.store(k, "reduce."+r.name(k.IR()), src, at, options)
}

// reduces is PTX's table for cp.reduce.async.bulk.tensor, which ptxas cannot check: the type is in the map.
func reduces[V Value](r Reduction) bool {
	var x V
	switch any(x).(type) {
	case I32, U32, U64:
		return true
	case I64:
		return r != ReduceAdd
	case F16, BF16:
		return r <= ReduceMax
	case F32, TF32:
		return r == ReduceAdd
	}
	return false
}

func (m TensorMap[V]) store(k *Builder, name string, src Shared[V], at []I32, options []CopyOption) {
	for _, coordinate := range at {
		if n, constant := coordinate.v.Int(); constant && n < 0 {
			m.v = fail(k.IR(), fmt.Sprintf("a box cannot be stored at the coordinate %d", n), "only a load can start before the tensor")
		}
	}
	policy, hinted := readCopyOptions(k.IR(), options, "CacheHint").policy(k.IR())
	suffix, box := m.box(k, at)
	k.IR().Intrinsic("cp.async.bulk.tensor."+name+suffix, append(append([]ir.Value{k.aligned(src.v, ll.BoxAlign)}, box...), policy, hinted)...)
}

// Prefetch starts to bring a box into L2.
func (m TensorMap[V]) Prefetch(k *Builder, at []I32, options ...CopyOption) {
	policy, hinted := readCopyOptions(k.IR(), options, "CacheHint").policy(k.IR())
	suffix, box := m.box(k, at)
	k.IR().Intrinsic("cp.async.bulk.tensor.prefetch"+suffix, append(box, policy, hinted)...)
}
