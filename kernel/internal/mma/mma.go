// Package mma builds a warp's matrix product, for packages kernel and gosrc.
package mma

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/ir"
)

// Product holds the names in PTX of the types of a matrix product.
type Product struct {
	A, B, Sum string
	Depth     int // K
}

// FactorBytes is the size of K factors.
const FactorBytes = 32

var families = []struct{ factors, sums []string }{
	{[]string{"f16"}, []string{"f32", "f16"}}, {[]string{"bf16"}, []string{"f32"}}, {[]string{"tf32"}, []string{"f32"}},
	{[]string{"s8", "u8"}, []string{"s32"}}, {[]string{"e4m3", "e5m2"}, []string{"f32", "f16"}},
}

// Exists reports whether the tensor cores can combine the types.
func (p Product) Exists() bool {
	for _, family := range families {
		if slices.Contains(family.factors, p.A) && slices.Contains(family.factors, p.B) {
			return slices.Contains(family.sums, p.Sum)
		}
	}
	return false
}

// Multiply returns a lane's four values of a*b + c, given its six words of a and b and its four values of c.
func (p Product) Multiply(b *ir.Builder, words, values []ir.Value) []ir.Value {
	types, args := p.A, slices.Clone(words)
	switch {
	case p.A == "f16":
		types = p.Sum + "." + p.Sum
		for i, word := range words {
			args[i] = b.Bitcast(word, halves)
		}
	case p.A[0] == 'e':
		types = p.Sum + "." + p.A + "." + p.B + "." + p.Sum
	case p.A != p.B:
		types += "." + p.B
	}
	sums := slices.Clone(values)
	if p.Sum == "f16" {
		sums = Pair(b, values)
	}
	result := b.Intrinsic(fmt.Sprintf("mma.m16n8k%d.row.col.%s", p.Depth, types), append(args, sums...)...)
	for i := range sums {
		sums[i] = b.Extract(result, i)
	}
	return Values(b, sums)
}

var halves = ir.Vector(2, ir.F16)

// Pair returns four 16-bit values of a sum as the tensor cores take them, in two registers.
func Pair(b *ir.Builder, values []ir.Value) []ir.Value {
	return []ir.Value{b.Compose(halves, values[:2]...), b.Compose(halves, values[2:]...)}
}

// Values returns the four values of a sum in its two or four registers.
func Values(b *ir.Builder, registers []ir.Value) []ir.Value {
	if len(registers) == 4 {
		return registers
	}
	return []ir.Value{b.Extract(registers[0], 0), b.Extract(registers[0], 1), b.Extract(registers[1], 0), b.Extract(registers[1], 1)}
}
