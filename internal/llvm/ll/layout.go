package ll

import (
	"math/bits"
	"strings"
	"sync"

	"github.com/llir/llvm/ir/types"
)

// MaxSize is where sizes stop growing, so that they never overflow. No valid
// type reaches it.
const MaxSize = 1 << 48

// Layout is the place that a type takes in memory under [DataLayout].
type Layout struct {
	Size    int   // in bytes, with trailing padding: the stride of an array
	Align   int   // in bytes
	Offsets []int // of a struct's fields
}

// Layouts computes layouts and remembers those of structs, which keeps the work
// linear however often a struct is nested in others. The zero value is ready, for
// any number of goroutines.
type Layouts struct {
	structs sync.Map // of *types.StructType to Layout
}

// LayoutOf returns the layout of one sized type.
func LayoutOf(t types.Type) Layout { return new(Layouts).Of(t) }

// OffsetOf returns where member i of t starts. An array's index can lie outside it.
func (ls *Layouts) OffsetOf(t types.Type, i int) int {
	if types.IsStruct(t) {
		return ls.Of(t).Offsets[i]
	}
	return i * ls.Of(Member(t, i)).Size
}

// Of returns the layout of a sized type.
func (ls *Layouts) Of(t types.Type) Layout {
	switch t := t.(type) {
	case *types.ArrayType:
		return ls.Of(t.ElemType).Times(t.Len)
	case *types.StructType:
		if l, ok := ls.structs.Load(t); ok {
			return l.(Layout)
		}
		l := StructLayout(len(t.Fields), t.Packed, func(i int) Layout { return ls.Of(t.Fields[i]) })
		ls.structs.Store(t, l)
		return l
	}
	size := 1 << bits.Len(uint(max(Bits(t)-1, 0)/8))
	return Layout{Size: size, Align: size}
}

// Times returns the layout of an array of n.
func (l Layout) Times(n uint64) Layout {
	hi, size := bits.Mul64(n, uint64(l.Size))
	if hi != 0 || size > MaxSize {
		size = MaxSize
	}
	return Layout{Size: int(size), Align: l.Align}
}

// StructLayout returns the layout of a struct of n fields.
func StructLayout(n int, packed bool, field func(i int) Layout) Layout {
	l := Layout{Align: 1, Offsets: make([]int, n)}
	for i := range n {
		f := field(i)
		if !packed {
			l.Size, l.Align = RoundUp(l.Size, f.Align), max(l.Align, f.Align)
		}
		l.Offsets[i] = l.Size
		l.Size = min(l.Size+f.Size, MaxSize)
	}
	l.Size = RoundUp(l.Size, l.Align)
	return l
}

// RoundUp returns the least multiple of align that is at least n.
func RoundUp(n, align int) int { return (n + align - 1) / align * align }

const paddingName = "gonvvm.padding"

// Padding returns a type of so many bytes that stands for a gap between fields.
func Padding(bytes int) types.Type {
	return &types.StructType{TypeName: paddingName, Fields: []types.Type{types.NewArray(uint64(bytes), types.I8)}}
}

// IsPadding reports whether t came from [Padding], also by way of printed IR.
func IsPadding(t types.Type) bool { return strings.HasPrefix(t.Name(), paddingName) }
