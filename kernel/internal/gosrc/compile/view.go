package compile

import (
	"fmt"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// viewPrimitive compiles what sees memory as another type, or in another block.
func (f *function) viewPrimitive(c primitiveCall) ([]value, bool) {
	switch b, args := f.b, c.args; c.name {
	case "View":
		return []value{f.view(args[0], c.types[0])}, true
	case "InBlock":
		own := f.generic(f.inSpace(c.name, args[0].v, addrspace.Shared))
		there := b.SpaceCast(b.Intrinsic("mapa", own, f.rank(args[1])), addrspace.ClusterShared)
		return []value{f.address(value{typ: c.types[0], v: f.pointAt(there, c.types[0]), to: f.flow.Outside()})}, true
	case "at":
		return []value{f.address(f.retype(f.element(args[0], args[1].v), c.types[0]))}, true
	case "sizeOf":
		return c.result(i64(c.types[0].Size()))
	case "inShared":
		if space := args[0].v.Type().Space(); space != addrspace.Generic {
			return c.result(ir.Bool(space == addrspace.Shared))
		}
		return c.result(b.Intrinsic("isspacep.shared", args[0].v))
	case "requireAligned":
		f.requireAligned(args[0].v, f.known(args[1], "the alignment"))
		return nil, true
	}
	return nil, false
}

func (f *function) view(s value, elem *mono.Type) value {
	if elem.Size() == 0 || elem.HasPointers() || s.typ.Elem.HasPointers() {
		f.refuse(f.pos, fmt.Sprintf("%s cannot be viewed as []%s", s.typ, elem), "both elements must be made of numbers and bools, and the new one must have a size")
	}
	b, align := f.b, int64(elem.IR().Align())
	bytes := f.bytesOf(s)
	if s.typ.Elem.Size()%elem.Size() != 0 {
		f.requireMultiple(bytes, elem.Size(), wrongSize)
	}
	if f.hasChecks() && align > int64(s.typ.Elem.IR().Align()) { // an empty slice can start anywhere
		f.requireMultiple(b.Select(b.Compare(ir.Eq, bytes, i64(0)), i64(0), b.Bitcast(s.v, ir.I64)), align, misaligned)
	}
	var n ir.Value
	if known, constant := bytes.Int(); constant {
		n = i64(known / elem.Size())
	} else {
		n = b.UDiv(bytes, i64(elem.Size()))
	}
	return value{typ: f.types.SliceOf(elem), v: f.pointAt(s.v, elem), len: n, cap: n, to: s.to}
}

// bytesOf returns the size of a slice's elements together.
func (f *function) bytesOf(s value) ir.Value {
	if n, constant := s.len.Int(); constant {
		return i64(n * s.typ.Elem.Size())
	}
	return f.b.Mul(s.len, i64(s.typ.Elem.Size()), ir.NoUnsignedWrap)
}

// pointAs returns the address p as that of a t.
func (f *function) pointAs(p ir.Value, t ir.Type) ir.Value {
	return f.b.Bitcast(p, ir.Pointer(t, p.Type().Space()))
}

// The messages of requireMultiple.
const (
	wrongSize  = "wrong size [$1 bytes past a multiple of $2]"
	misaligned = "misaligned address [$1 bytes past a multiple of $2]"
)

func (f *function) requireMultiple(x ir.Value, unit int64, format string) {
	if known, constant := x.Int(); f.hasChecks() && (!constant || known%unit != 0) {
		past := f.b.URem(x, i64(unit))
		f.check(f.b.Compare(ir.Eq, past, i64(0)), format, past, i64(unit))
	}
}

func (f *function) requireAligned(p ir.Value, bytes int64) {
	if f.hasChecks() {
		f.requireMultiple(f.b.Bitcast(p, ir.I64), bytes, misaligned)
	}
}

// rank returns that of a block of the cluster.
func (f *function) rank(x value) ir.Value {
	if b := f.b; f.hasChecks() {
		f.require(ir.ULt, b.Convert(x.v, ir.I64), b.Convert(b.Intrinsic("sreg.cluster.nctarank"), ir.I64), "the cluster has no such block [$1 of $2]")
	}
	return x.v
}

// inSpace returns p in the space that a function of the library needs. Where the pointer's
// type does not tell whether it leads there, that is checked when it is used.
func (f *function) inSpace(name string, p ir.Value, want addrspace.Space) ir.Value {
	b, message := f.b, fmt.Sprintf("%s needs %v memory here", name, want)
	switch has := p.Type().Space(); {
	case has == want || p.Failed():
		return p
	case want == addrspace.Generic, want == addrspace.ClusterShared && has == addrspace.Shared:
	case has != addrspace.Generic:
		f.refuse(f.pos, fmt.Sprintf("%s, but is given %v memory", message, has), "parameters lead to global memory, and gpu.Shared to the block's own")
	case want == addrspace.Shared && f.hasChecks():
		f.check(b.Intrinsic("isspacep.shared", p), message)
	case want == addrspace.Global && f.hasChecks(): // nil is an empty slice
		f.check(b.Or(b.Intrinsic("isspacep.global", p), b.Compare(ir.Eq, p, ir.Zero(p.Type()))), message)
	}
	return b.SpaceCast(p, want)
}
