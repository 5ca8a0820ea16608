package compile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

var accessOptions = map[gpu.AccessOption]ir.AccessOption{
	gpu.Relaxed: ir.Relaxed, gpu.Acquire: ir.Acquire, gpu.Release: ir.Release, gpu.AcquireRelease: ir.AcquireRelease, gpu.SeqCst: ir.SeqCst,
	gpu.BlockScope: ir.BlockScope, gpu.ClusterScope: ir.ClusterScope, gpu.DeviceScope: ir.DeviceScope, gpu.SystemScope: ir.SystemScope,
	gpu.Streaming: ir.Streaming, gpu.BypassL1: ir.BypassL1, gpu.EvictLast: ir.EvictLast, gpu.NoAllocate: ir.NoAllocate,
	gpu.LastUse: ir.LastUse, gpu.Refetch: ir.Refetch, gpu.WriteThrough: ir.WriteThrough, gpu.Invariant: ir.Invariant, gpu.Volatile: ir.Volatile,
}

// options returns those that a call lists as its last arguments.
func (f *function) options(c primitiveCall) []ir.AccessOption {
	list := f.listed(c)
	options := make([]ir.AccessOption, len(list))
	for i, x := range list {
		n := f.known(x, "an option of gpu."+c.name)
		if options[i] = accessOptions[gpu.AccessOption(n)]; options[i] == nil {
			f.refuse(f.pos, fmt.Sprintf("there is no option %d", uint8(n)), "use the constants of package gpu, such as gpu.Acquire")
		}
	}
	return options
}

// take removes the first option of type T. Without one it returns otherwise.
func take[T ir.AccessOption](options *[]ir.AccessOption, otherwise T) T {
	for i, o := range *options {
		if found, ok := o.(T); ok {
			*options = slices.Delete(*options, i, i+1)
			return found
		}
	}
	return otherwise
}

// atomicOps has the operations for signed and for unsigned numbers.
var atomicOps = map[string][2]ir.AtomicOp{
	"AtomicAdd": {ir.AtomicAdd, ir.AtomicAdd}, "AtomicSub": {ir.AtomicSub, ir.AtomicSub}, "AtomicSwap": {ir.AtomicSwap, ir.AtomicSwap},
	"AtomicMin": {ir.AtomicMin, ir.AtomicUMin}, "AtomicMax": {ir.AtomicMax, ir.AtomicUMax},
	"AtomicAnd": {ir.AtomicAnd, ir.AtomicAnd}, "AtomicOr": {ir.AtomicOr, ir.AtomicOr}, "AtomicXor": {ir.AtomicXor, ir.AtomicXor},
	"AtomicInc": {ir.AtomicInc, ir.AtomicInc}, "AtomicDec": {ir.AtomicDec, ir.AtomicDec},
}

// accessPrimitive compiles the loads, stores, atomics and fences.
func (f *function) accessPrimitive(c primitiveCall) ([]value, bool) {
	b, args := f.b, c.args
	if ops, ok := atomicOps[c.name]; ok {
		if t := args[1].typ; t.Kind == mono.Int && !t.Signed {
			ops[0] = ops[1]
		}
		return c.result(f.atomic(c, ops[0]))
	}
	switch c.name {
	case "AtomicLoad":
		return c.result(b.Load(f.deref(args[0]).v, f.atomicOptions(c)...))
	case "AtomicStore":
		b.Store(f.deref(args[0]).v, args[1].v, f.atomicOptions(c)...)
	case "CompareAndSwap":
		return c.result(b.CompareAndSwap(f.deref(args[0]).v, args[1].v, args[2].v, f.options(c)...))
	case "Load":
		return []value{f.loadAtOnce(c)}, true
	case "Store":
		p, x := f.inOneAccess(c), args[1]
		if x.typ.Kind == mono.Array {
			x.v = b.Load(f.pointAs(x.v, p.Type().Elem()), ir.Align(x.typ.IR().Align()))
		}
		b.Store(p, x.v, f.options(c)...)
	case "Fence":
		options := f.options(c)
		if b.Fence(take(&options, ir.SeqCst), take(&options, ir.DeviceScope)); len(options) > 0 {
			f.refuse(f.pos, "a fence takes at most one ordering and one scope", "leave the other options out")
		}
	case "FenceBlock":
		b.Fence(ir.SeqCst, ir.BlockScope)
	case "FenceSystem":
		b.Fence(ir.SeqCst, ir.SystemScope)
	default:
		return nil, false
	}
	return nil, true
}

// atomicOptions states an ordering, which makes a load or store atomic.
func (f *function) atomicOptions(c primitiveCall) []ir.AccessOption {
	options := f.options(c)
	ordering := take(&options, ir.Relaxed)
	return append(options, ordering)
}

func (f *function) atomic(c primitiveCall, op ir.AtomicOp) ir.Value {
	b, p, x := f.b, f.deref(c.args[0]).v, c.args[1]
	adds := op == ir.AtomicAdd || op == ir.AtomicSub
	switch lanes, packed := packedForms[x.typ.Format]; {
	case x.typ.Kind != mono.Half || op == ir.AtomicSwap:
	case packed && adds:
		return b.Bitcast(b.Atomic(op, f.pointAs(p, lanes), b.Bitcast(x.v, lanes), f.options(c)...), x.v.Type())
	case x.typ.IR().Kind() != ir.FloatKind:
		f.refuse(f.pos, fmt.Sprintf("there is no %s of %s", c.name, x.typ), "use AtomicSwap, or CompareAndSwap in a loop")
	case !adds && op != ir.AtomicMin && op != ir.AtomicMax:
		f.refuseHalf()
	}
	return b.Atomic(op, p, x.v, f.options(c)...)
}

func (f *function) loadAtOnce(c primitiveCall) value {
	p, options, t := f.inOneAccess(c), f.options(c), c.types[0]
	if slices.Contains(options, ir.AccessOption(ir.Invariant)) {
		p = f.inSpace(c.name+" with gpu.Invariant", p, addrspace.Global)
	}
	x := f.b.Load(p, options...)
	if t.Kind != mono.Array {
		return value{typ: t, v: x}
	}
	held := f.temporary(t)
	f.b.Store(f.pointAs(held.v, x.Type()), x, ir.Align(t.IR().Align()))
	return held
}

// inOneAccess returns the first argument as a pointer to one number or vector.
func (f *function) inOneAccess(c primitiveCall) ir.Value {
	isNumber := func(t *mono.Type) bool { return t.Kind == mono.Int || t.Kind == mono.Float || t.Kind == mono.Half }
	p, t := f.deref(c.args[0]).v, c.types[0]
	if isNumber(t) {
		return p
	}
	if t.Kind != mono.Array || !isNumber(t.Elem) || !slices.Contains([]int64{2, 4, 8, widestAccess}, t.Size()) {
		f.refuse(f.pos, fmt.Sprintf("one access cannot %s a %s", strings.ToLower(c.name), t), "use a number, or an array of numbers that takes 2, 4, 8 or 16 bytes")
	}
	f.requireAligned(p, t.Size())
	word := t.Elem.IR()
	if word.Size() < 4 { // no register is narrower
		word = ir.IntType(int(8 * min(t.Size(), 4)))
	}
	if n := int(t.Size()) / word.Size(); n > 1 {
		word = ir.Vector(n, word)
	}
	return f.pointAs(p, word)
}
