package kernel

import (
	"fmt"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Major says which neighbours in a matrix are neighbours in memory.
type Major uint8

// The orders of a matrix.
const (
	RowMajor    Major = iota // the elements of a row
	ColumnMajor              // the elements of a column
)

// Layout is how a matrix lies in memory. It starts at a multiple of 16 bytes.
type Layout struct {
	_ struct{}

	Major Major // rows by default
	// Stride is the elements from one row to the next, or from one column to the next
	// in a ColumnMajor matrix. They take a multiple of 16 bytes.
	Stride I32
	// Swizzle is for shared memory; see [Swizzled].
	Swizzle target.Swizzle
}

// lineBytes is the unit of swizzles, and the row of the tensor cores' smallest matrix.
const lineBytes = 16

// check reports an order that does not exist.
func (m Major) check(b *ir.Builder) {
	if m > ColumnMajor {
		fail(b, fmt.Sprintf("there is no order %d", m), "use kernel.RowMajor or kernel.ColumnMajor")
	}
}

func checkSwizzle(b *ir.Builder, s target.Swizzle) bool {
	if s == target.NoSwizzle || s == target.Swizzle32 || s == target.Swizzle64 || s == target.Swizzle128 {
		return true
	}
	fail(b, fmt.Sprintf("there is no swizzle of %d bytes", int(s)), "use one of the target.Swizzle constants")
	return false
}

// tileAlign returns where the pattern of a swizzle starts again: after eight spans.
func tileAlign(s target.Swizzle) int { return 8 * int(s) }

// aligned returns the shared pointer p, and aligns each array that it can lead into to at least so many bytes.
func (k *Builder) aligned(p ir.Value, bytes int) ir.Value {
	friend.Align(k.IR(), p, bytes)
	return p
}

// Swizzled returns where the element that p points to lies in a swizzled tile. A swizzle
// permutes the 16-byte pieces of each span, so that a column meets no bank twice. The
// copy engine and [WGMMA] follow the same pattern, which goes by the address, so a tile
// starts at a multiple of eight times the span, and p's array is aligned to that. The
// result is good for one piece alone.
func Swizzled[V Value](k *Builder, p Shared[V], s target.Swizzle) Shared[V] {
	return Shared[V]{address: k.swizzled(p.address, s)}
}

func (k *Builder) swizzled(p address, s target.Swizzle) address {
	if !checkSwizzle(k.IR(), s) || s == target.NoSwizzle || p.v.Failed() {
		return p
	}
	if p.v.Type().Space() != addrspace.Shared {
		return address{val: val{k.IR(), fail(k.IR(), "only shared memory is swizzled", "leave Swizzle unset")}}
	}
	b := k.IR()
	bits := b.Bitcast(k.aligned(p.v, tileAlign(s)), ir.I64)
	flip := b.And(b.UShr(bits, ir.Int(ir.I64, 3)), ir.Int(ir.I64, int64(s-lineBytes)))
	return address{val: val{b, b.Bitcast(b.Xor(bits, flip), p.v.Type())}}
}

// matrix is a pointer with its layout.
type matrix struct {
	k     *Builder
	start address
	Layout
}

func newMatrix[V Value](k *Builder, p address, l Layout) matrix {
	l.Major.check(k.IR())
	if n, constant := l.Stride.v.Int(); constant && (n <= 0 || n*int64(sizeOf[V]())%lineBytes != 0) {
		l.Stride.v = fail(k.IR(), fmt.Sprintf("a stride of %d elements is no positive multiple of 16 bytes", n), "pad the rows or columns")
	}
	p.b = k.IR() // so that a pointer that was never set is reported
	return matrix{k, p, l}
}

// at returns the address of an element.
func (m matrix) at(row, column I32) address {
	if m.Major == ColumnMajor {
		row, column = column, row
	}
	var index Index = row.I64().Mul(m.Stride.I64()).Add(column.I64())
	if m.inShared() {
		index = row.Mul(m.Stride).Add(column)
	}
	return m.k.swizzled(m.start.at(index, 0), m.Swizzle)
}

func (m matrix) inShared() bool { return m.start.v.Type().Space() == addrspace.Shared }

// LoadMatrices has the warp read n matrices, 1, 2 or 4, of 8 by 8 pieces of 16 bits. Lane
// 8i+j points to line j of matrix i, 16 aligned bytes that are a row or a column as major
// says. Word i of lane l is pieces 2(l%4) and 2(l%4)+1 in row l/4 of matrix i. This is
// ldmatrix, and needs sm_75; [LoadA] and [LoadB] work the addresses out.
func LoadMatrices[V Value](k *Builder, line Shared[V], n int, major Major) []U32 {
	return k.loadMatrices(line.address, n, major)
}

func (k *Builder) loadMatrices(line address, n int, major Major) []U32 {
	words, result := make([]U32, min(max(n, 1), 4)), k.moveMatrices("ld", n, major, line.v)
	for i := range words {
		if words[i].val = result; n > 1 {
			words[i].val = result.member(i)
		}
	}
	return words
}

// StoreMatrices is the opposite of [LoadMatrices], with one word for each matrix. This
// is stmatrix, and needs sm_90.
func StoreMatrices[V Value](k *Builder, line Shared[V], words []U32, major Major) {
	k.moveMatrices("st", len(words), major, append([]ir.Value{line.v}, encodeAll(k.IR(), words)...)...)
}

func (k *Builder) moveMatrices(verb string, n int, major Major, args ...ir.Value) val {
	if major.check(k.IR()); n != 1 && n != 2 && n != 4 {
		return val{k.IR(), fail(k.IR(), fmt.Sprintf("a warp cannot move %d matrices at once", n), "move 1, 2 or 4")}
	}
	name := fmt.Sprintf("%smatrix.sync.aligned.m8n8.x%d", verb, n)
	if major == ColumnMajor {
		name += ".trans"
	}
	return k.intrinsic(name+".b16", args...)
}
