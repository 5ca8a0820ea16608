package ir

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Ordering says which other accesses an atomic orders, as in C++. The default is
// Relaxed, like CUDA's atomicAdd. The others need sm_70.
type Ordering uint8

// The orderings.
const (
	Relaxed Ordering = iota + 1
	Acquire
	Release
	AcquireRelease
	SeqCst
)

func (o Ordering) apply(to *access) { choose(to, &to.ordering, o, "orderings") }

var orderings = [...]enum.AtomicOrdering{
	Relaxed: enum.AtomicOrderingMonotonic, Acquire: enum.AtomicOrderingAcquire, Release: enum.AtomicOrderingRelease,
	AcquireRelease: enum.AtomicOrderingAcquireRelease, SeqCst: enum.AtomicOrderingSequentiallyConsistent,
}

// Scope is the set of threads for which an access is atomic. The default is DeviceScope.
type Scope uint8

// The scopes.
const (
	BlockScope   Scope = iota + 1
	ClusterScope       // sm_90 and later
	DeviceScope
	SystemScope // the host and other GPUs too
)

func (s Scope) apply(to *access) { choose(to, &to.scope, s, "scopes") }

var scopes = [...]string{BlockScope: ll.ScopeBlock, ClusterScope: ll.ScopeCluster, DeviceScope: ll.ScopeDevice, SystemScope: ll.ScopeSystem}

// AtomicOp is what [Builder.Atomic] does to the value in memory.
type AtomicOp uint8

// The atomic operations. Add, Sub, Min and Max take signed integers or floats,
// Swap also takes pointers, and the rest take integers.
const (
	AtomicAdd AtomicOp = iota + 1
	AtomicSub
	AtomicMin
	AtomicMax
	AtomicUMin
	AtomicUMax
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicSwap
	AtomicInc // old >= x ? 0 : old+1, unsigned
	AtomicDec // old == 0 || old > x ? x : old-1, unsigned
)

// atomicOps holds the operation on integers, and the one on floats if it differs.
var atomicOps = [...][]enum.AtomicOp{
	AtomicAdd: {enum.AtomicOpAdd, enum.AtomicOpFAdd}, AtomicSub: {enum.AtomicOpSub, enum.AtomicOpFSub},
	AtomicMin: {enum.AtomicOpMin, enum.AtomicOpFMin}, AtomicMax: {enum.AtomicOpMax, enum.AtomicOpFMax},
	AtomicUMin: {enum.AtomicOpUMin}, AtomicUMax: {enum.AtomicOpUMax},
	AtomicAnd: {enum.AtomicOpAnd}, AtomicOr: {enum.AtomicOpOr}, AtomicXor: {enum.AtomicOpXor},
	AtomicSwap: {enum.AtomicOpXChg}, AtomicInc: {ll.AtomicUIncWrap}, AtomicDec: {ll.AtomicUDecWrap},
}

// Atomic combines x into the value that p points to, in one step, and returns the
// value from before. The memory is global or shared, and 8 to 64 bits wide; from
// sm_90, 128 bits can be swapped. Adding a vector of 2 or 4 floats is one step for
// each lane.
func (b *Builder) Atomic(op AtomicOp, p, x Value, options ...AccessOption) Value {
	b = b.made()
	at, ok := b.begin(p, x)
	a, valid := b.readOptions(at, options, false, true)
	if !ok || !valid {
		return failed
	}
	if op < AtomicAdd || op > AtomicDec {
		return b.module.fail(at, misuse("there is no atomic operation %d", op).Fix("use one of the ir.AtomicOp constants"))
	}
	if t := x.Type(); op == AtomicSwap && t.Kind() == VectorKind && t == p.Type().Elem() {
		return b.Bitcast(b.Atomic(op, b.asBits(p), b.Bitcast(x, IntType(t.Bits())), options...), t)
	}
	choices := atomicOps[op]
	if ll.IsFloat(ll.TypeOf(x.v)) {
		choices = choices[len(choices)-1:]
	}
	return b.add(at, &llir.InstAtomicRMW{
		Op: choices[0], Dst: p.v, X: x.v, Volatile: a.volatile, Ordering: orderings[a.ordering], SyncScope: scopes[a.scope],
	})
}

// CompareAndSwap stores desired where p points if that holds expected, in one
// step. It returns the value from before, and whether it stored. Floats and
// vectors are compared by their bits. 128 bits need sm_90.
func (b *Builder) CompareAndSwap(p, expected, desired Value, options ...AccessOption) (old, swapped Value) {
	b = b.made()
	at, ok := b.begin(p, expected, desired)
	a, valid := b.readOptions(at, options, false, true)
	if !ok || !valid {
		return failed, failed
	}
	if t := desired.Type(); (t.Kind() == FloatKind || t.Kind() == VectorKind) && t == expected.Type() && t == p.Type().Elem() {
		bits := IntType(t.Bits())
		old, swapped = b.CompareAndSwap(b.asBits(p), b.Bitcast(expected, bits), b.Bitcast(desired, bits), options...)
		return b.Bitcast(old, t), swapped
	}
	onFailure := map[Ordering]Ordering{Relaxed: Relaxed, Acquire: Acquire, Release: Relaxed, AcquireRelease: Acquire, SeqCst: SeqCst}
	pair := b.add(at, &llir.InstCmpXchg{
		Ptr: p.v, Cmp: expected.v, New: desired.v, Volatile: a.volatile, SyncScope: scopes[a.scope],
		SuccessOrdering: orderings[a.ordering], FailureOrdering: orderings[onFailure[a.ordering]],
	})
	return b.Extract(pair, 0), b.Extract(pair, 1)
}

// asBits returns p as a pointer to an integer as wide as its element.
func (b *Builder) asBits(p Value) Value {
	return b.Bitcast(p, Pointer(IntType(p.Type().Elem().Bits()), p.Type().Space()))
}

// Fence orders this thread's accesses before it against those after it, as seen
// by the threads in scope. The ordering cannot be Relaxed.
func (b *Builder) Fence(ordering Ordering, scope Scope) {
	b = b.made()
	at, ok := b.begin()
	if a, valid := b.readOptions(at, []AccessOption{ordering, scope}, false, true); ok && valid {
		b.add(at, &llir.InstFence{Ordering: orderings[a.ordering], SyncScope: scopes[a.scope]})
	}
}
