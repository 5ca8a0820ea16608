package algo

import (
	"fmt"
	"iter"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type (
	i32 = kernel.I32
	u32 = kernel.U32
	i64 = kernel.I64
	u64 = kernel.U64
	// pointer takes a buffer of any element.
	pointer = kernel.Global[kernel.U8]
)

const warpSize = target.WarpSize

// builder is a kernel.Builder for blocks that lie along x.
type builder struct {
	*kernel.Builder
	threads int
}

func (k builder) int(n int) i32  { return kernel.Const[i32](k.Builder, n) }
func (k builder) long(n int) i64 { return k.I64(int64(n)) }
func (k builder) lane() i32      { return k.ThreadX().And(k.int(warpSize - 1)) }
func (k builder) warp() i32      { return k.ThreadX().Shr(k.int(5)) }

// is reports whether x is n.
func (k builder) is(x i32, n int) kernel.Bool { return x.Eq(k.int(n)) }

// across is a loop that shares from to to-1 among the threads of the block.
func (k builder) across(from, to i32) iter.Seq[i32] {
	return kernel.RangeStep(k.Builder, from.Add(k.ThreadX()), to, k.int(k.threads))
}

// param is a parameter of a kernel, with the Go variable that receives it. The number and
// types of parameters depend on the element, so kernel.Define cannot take them from a struct.
type param struct {
	ir.Param
	about   *ll.GoType // for the checks of a launch; can be nil
	receive func(k builder, x ir.Value)
}

func arg[V kernel.Value](name string, v *V) []param {
	return []param{{ir.Param{Name: name, Type: kernel.TypeOf[V]()}, nil, func(k builder, x ir.Value) { *v = kernel.FromIR[V](k.Builder, x) }}}
}

// valueArg has a parameter for each word of an element.
func valueArg(name string, v *value, e *element) (params []param) {
	*v = make(value, e.words())
	for i := range *v {
		params = append(params, arg(fmt.Sprint(name, i), &(*v)[i])...)
	}
	return params
}

// define adds a kernel of so many threads, each with at most so many registers, or for 0 any number.
func define(m *ir.Module, name string, threads, registers int, params []param, body func(k builder)) *ir.Func {
	list := make([]ir.Param, len(params))
	for i, p := range params {
		list[i] = p.Param
	}
	f := m.NewKernel("algo_"+name, list...)
	for i, p := range friend.Func(f).Params {
		if about := params[i].about; about != nil {
			p.Attrs = append(p.Attrs, about)
		}
	}
	f.Define(func(b *ir.Builder) {
		k := builder{kernel.On(b), threads}
		k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: threads}, MaxRegisters: registers})
		for i, p := range params {
			p.receive(k, b.Param(i))
		}
		body(k)
	})
	return f
}

// ticket returns what take gives the block's first thread, and holds a barrier. Tiles are handed out in that way as
// blocks start, so that none waits for a block that is not yet running.
func ticket[T uint32 | uint64](k builder, take func() kernel.Int[T]) kernel.Int[T] {
	shared := kernel.NewShared[kernel.Int[T]](k.Builder, "ticket", 1)
	k.If(k.is(k.ThreadX(), 0), func() { shared.Store(k.int(0), take()) })
	k.Barrier()
	return shared.Load(k.int(0))
}
