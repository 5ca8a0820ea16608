package fast

import (
	"cmp"
	"math"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Softmax computes exp(x) / sum(exp(x)) along each row of a matrix. A block keeps its row
// in registers, so each element is read once and written once.
type Softmax struct {
	Columns int // at most 32 for each thread
	Threads int // in a block
}

// SoftmaxFor returns the variant for rows of 1 to 32,768 elements that is fastest on Hopper.
func SoftmaxFor(columns int) Softmax {
	return Softmax{Columns: columns, Threads: min(max(ceilDiv(columns, 8*warpSize), 1)*warpSize, 1024)}
}

type softmaxArgs struct {
	X kernel.In[f32]     `gonvvm:"noalias,align=16"`
	Y kernel.Global[f32] `gonvvm:"noalias,align=16"`
}

// Define adds the kernel to m.
func (s Softmax) Define(m *ir.Module) {
	define(m, s, cmp.Or(needWarps(s.Threads), need(within(s.Columns, 1, 32*s.Threads), "1 to 32 columns for each thread")), s.body)
}

func (s Softmax) body(k *kernel.Builder, p softmaxArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: s.Threads}})
	c, width := constants[i32](k), widthFor(s.Columns)
	start := k.BlockX().I64().Mul(k.I64(int64(s.Columns))).Add(k.ThreadX().Mul(c(width)).I64())
	x, y := p.X.At(start), p.Y.At(start)
	inside := func(column int) kernel.Bool { // a constant for all but the last part of a row
		if column+width*s.Threads <= s.Columns {
			return k.Bool(true)
		}
		return k.ThreadX().Lt(c((s.Columns - column) / width))
	}

	var values []f32
	nothing := k.F32(float32(math.Inf(-1)))
	for column := 0; column < s.Columns; column += width * s.Threads {
		values = append(values, choose(k, inside(column), width,
			func() []f32 { return loadRun(k, x.At(c(column)), width) },
			func() []f32 { return []f32{nothing, nothing, nothing, nothing}[:width] })...)
	}
	most := kernel.BlockReduce(k, fold(values, f32.Max), f32.Max)
	for i := range values {
		values[i] = values[i].Sub(most).Exp()
	}
	scale := k.F32(1).Div(kernel.BlockReduce(k, fold(values, f32.Add), f32.Add))
	for i := range values {
		values[i] = values[i].Mul(scale)
	}
	for i := 0; i < len(values); i += width {
		k.If(inside(i*s.Threads), func() { storeRun(k, y.At(c(i*s.Threads)), values[i:i+width]) })
	}
}

// Launch queues the kernel for all rows of x. y is as long as x, and does not overlap it.
func (s Softmax) Launch(mod *device.Module, y, x *device.Buffer[float32]) error {
	rows := x.Len() / max(s.Columns, 1)
	if err := cmp.Or(needLength("x", x.Len(), rows*s.Columns), needLength("y", y.Len(), x.Len())); err != nil {
		return err
	}
	if x.Len() == 0 {
		return nothingToDo(y, x)
	}
	return launch(mod, s, func() device.Config { return line(rows, s.Threads) }, x, y)
}

// widthFor returns how many elements one access can move in rows of so many columns:
// four if every row starts at a multiple of 16 bytes, and else one.
func widthFor(columns int) int {
	if columns%4 == 0 {
		return 4
	}
	return 1
}

func loadRun(k *kernel.Builder, p kernel.In[f32], width int) []f32 {
	if width == 4 {
		return unpack(p.Load4(k.I32(0)))
	}
	return []f32{p.Load(k.I32(0))}
}

func storeRun(k *kernel.Builder, p kernel.Global[f32], values []f32) {
	if len(values) == 4 {
		p.Store4(k.I32(0), pack(values))
	} else {
		p.Store(k.I32(0), values[0])
	}
}
