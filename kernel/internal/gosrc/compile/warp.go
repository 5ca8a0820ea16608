package compile

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/mma"
)

// warpPrimitive compiles what the lanes of a warp do together.
func (f *function) warpPrimitive(c primitiveCall) ([]value, bool) {
	switch b, args := f.b, c.args; c.name {
	case "byWords":
		return []value{f.byWords(args[0], args[1].fn)}, true
	case "steps":
		return c.result(i32(bits.TrailingZeros(uint(f.width(c)))))
	case "clamp":
		return c.result(i32((gpu.WarpSize-f.width(c))<<8 | int(f.known(args[0], "the last lane"))))
	case "ReduxIn":
		return c.result(b.Intrinsic("redux.sync."+f.reduction(c), args[2].v, args[0].v))
	case "MMA":
		return []value{f.multiply(c)}, true
	case "loadMatrices":
		loaded := f.moveMatrices(c, "ld")
		words := []ir.Value{loaded}
		if c.types[0].Len > 1 {
			words = membersIn(b, loaded, int(c.types[0].Len))
		}
		return []value{f.unpack(c.types[0], b.Compose(c.types[0].IR(), words...), 0)}, true
	case "storeMatrices":
		f.moveMatrices(c, "st", f.elements(args[1])...)
		return nil, true
	}
	return nil, false
}

// width returns the lanes in a group.
func (f *function) width(c primitiveCall) int {
	list := f.listed(c)
	if len(list) == 0 {
		return gpu.WarpSize
	}
	n := f.known(list[0], "the width")
	if len(list) > 1 || n < 1 || gpu.WarpSize%n != 0 {
		f.refuse(f.pos, "a warp cannot be divided into such groups", "pass one width of 1, 2, 4, 8, 16 or 32")
	}
	return int(n)
}

// reductions has the names for signed and for unsigned numbers.
var reductions = map[gpu.Reduction][2]string{
	gpu.ReduceAdd: {"add", "add"}, gpu.ReduceMin: {"min", "umin"}, gpu.ReduceMax: {"max", "umax"},
	gpu.ReduceAnd: {"and", "and"}, gpu.ReduceOr: {"or", "or"}, gpu.ReduceXor: {"xor", "xor"},
}

func (f *function) reduction(c primitiveCall) string {
	r := gpu.Reduction(f.known(c.args[1], "the reduction"))
	switch names, ok := reductions[r]; {
	case !ok:
		f.refuse(f.pos, fmt.Sprintf("there is no reduction %d", r), "use gpu.ReduceAdd or one of its kin")
	case c.types[0].Kind != mono.Int:
		f.refuseHalf()
	case !c.types[0].Signed:
		return names[1]
	}
	return reductions[r][0]
}

func (f *function) multiply(c primitiveCall) value {
	name := func(t *mono.Type, float string) string {
		switch {
		case t.Kind == mono.Half:
			return strings.ToLower(t.Format)
		case t.Kind == mono.Float:
			return float
		case t.Signed:
			return fmt.Sprint("s", 8*t.Size())
		}
		return "u8"
	}
	left, right, sum := c.types[0], c.types[1], c.types[2]
	p := mma.Product{A: name(left, "tf32"), B: name(right, "tf32"), Sum: name(sum, "f32"), Depth: mma.FactorBytes / int(left.Size())}
	if !p.Exists() {
		f.refuse(f.pos, fmt.Sprintf("the tensor cores cannot add products of %s and %s to %s", left, right, sum),
			"use factors of one kind, with sums of int32 for integers and float32 for floats; F16 and 8-bit floats can also sum in F16")
	}
	fragment := func(i int) []ir.Value { return f.elements(f.member(c.args[i], 0)) }
	values, t := p.Multiply(f.b, append(fragment(0), fragment(1)...), fragment(2)), c.results[0].typ
	return f.unpack(t, f.b.Compose(t.IR(), f.b.Compose(t.Fields[0].Type.IR(), values...)), 0)
}

func (f *function) moveMatrices(c primitiveCall, verb string, words ...ir.Value) ir.Value {
	name := fmt.Sprintf("%smatrix.sync.aligned.m8n8.x%d", verb, c.types[0].Len)
	if f.known(c.args[len(c.args)-1], "the order") != 0 {
		name += ".trans"
	}
	return f.b.Intrinsic(name+".b16", append([]ir.Value{f.inSpace(verb+"matrix", c.args[0].v, addrspace.Shared)}, words...)...)
}

// elements returns those of a small array.
func (f *function) elements(array value) []ir.Value {
	return membersIn(f.b, f.pack(array), int(array.typ.Len))
}

// membersIn returns the n members of a struct or an array.
func membersIn(b *ir.Builder, x ir.Value, n int) []ir.Value {
	members := make([]ir.Value, n)
	for i := range members {
		members[i] = b.Extract(x, i)
	}
	return members
}

// byWords applies a function of the library to each 32-bit piece of x.
func (f *function) byWords(x value, move *closure) value {
	if t := x.typ; t.Kind == mono.Func || t.HasPointers() || t.Leaves() > maxWhole {
		f.refuse(f.pos, fmt.Sprintf("a %s cannot be handed to another lane", t), fmt.Sprintf("hand over up to %d numbers; in place of a pointer, an index", maxWhole))
	}
	word := f.signatureOf(move.signature(), nil).params[0].typ
	b := f.b
	var each func(x ir.Value) ir.Value
	each = func(x ir.Value) ir.Value {
		switch t := x.Type(); {
		case t.Kind() == ir.StructKind || t.Kind() == ir.ArrayKind:
			for i := range t.Len() {
				x = b.Insert(x, i, each(b.Extract(x, i)))
			}
			return x
		case t.Bits() == 64:
			bits := b.Bitcast(x, ir.I64)
			low, high := each(b.UConvert(bits, ir.I32)), each(b.UConvert(b.UShr(bits, i64(32)), ir.I32))
			return b.Bitcast(b.Or(b.UConvert(low, ir.I64), b.Shl(b.UConvert(high, ir.I64), i64(32))), t)
		default:
			bits := ir.IntType(t.Bits())
			moved := f.invoke(move, []value{{typ: word, v: b.UConvert(b.Bitcast(x, bits), ir.I32)}}, nil)
			return b.Bitcast(b.UConvert(moved[0].v, bits), t)
		}
	}
	return f.unpack(x.typ, each(f.pack(x)), 0)
}
