package ir

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Compose returns the struct, array or vector of type t with the given members.
func (b *Builder) Compose(t Type, members ...Value) Value {
	at, ok := b.begin(members...)
	if !ok {
		return failed
	}
	if t.Len() != len(members) || t.Kind() < VectorKind {
		return b.module.fail(at, ll.Errorf(ll.RuleTypes, "%v has %d members, not %d", t, t.Len(), len(members)).
			Fix("list every member of a struct, array or vector"))
	}
	v := Undef(t)
	for i, member := range members {
		v = b.Insert(v, i, member)
	}
	return v
}

// Extract returns member i of a struct, array or vector.
func (b *Builder) Extract(x Value, i int) Value {
	if types.IsVector(ll.TypeOf(x.v)) {
		return b.ExtractAt(x, Int(I32, int64(i)))
	}
	return b.operation(func() llir.Instruction { return &llir.InstExtractValue{X: x.v, Indices: []uint64{uint64(i)}} }, x)
}

// Insert returns a struct, array or vector like x, but with member i replaced.
func (b *Builder) Insert(x Value, i int, member Value) Value {
	if types.IsVector(ll.TypeOf(x.v)) {
		return b.InsertAt(x, Int(I32, int64(i)), member)
	}
	return b.operation(func() llir.Instruction {
		return &llir.InstInsertValue{X: x.v, Elem: member.v, Indices: []uint64{uint64(i)}}
	}, x, member)
}

// ExtractAt is [Builder.Extract] for a vector and an index that is computed.
func (b *Builder) ExtractAt(x, i Value) Value {
	return b.operation(func() llir.Instruction { return &llir.InstExtractElement{X: x.v, Index: i.v} }, x, i)
}

// InsertAt is [Builder.Insert] for a vector and an index that is computed.
func (b *Builder) InsertAt(x, i, lane Value) Value {
	return b.operation(func() llir.Instruction { return &llir.InstInsertElement{X: x.v, Elem: lane.v, Index: i.v} }, x, i, lane)
}

// Permute returns a vector of the listed lanes of x and y. The lanes of y are
// numbered after those of x.
func (b *Builder) Permute(x, y Value, lanes ...int) Value {
	mask := make([]Value, len(lanes))
	for i, lane := range lanes {
		mask[i] = Int(I32, int64(lane))
	}
	m := Composite(Vector(len(lanes), I32), mask...)
	return b.operation(func() llir.Instruction {
		c, _ := m.v.(constant.Constant)
		return &llir.InstShuffleVector{X: x.v, Y: y.v, Mask: c}
	}, x, y, m)
}
