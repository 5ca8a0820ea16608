package fast

import (
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Saxpy computes y = a*x + y, rounded once. Each thread moves 16 bytes of each array.
type Saxpy struct {
	Threads int // in a block
}

// DefaultSaxpy is the fastest on Hopper.
var DefaultSaxpy = Saxpy{Threads: 128}

type saxpyArgs struct {
	N i64
	A f32
	X kernel.In[f32]     `gonvvm:"noalias,align=16"`
	Y kernel.Global[f32] `gonvvm:"noalias,align=16"`
}

// Define adds the kernel to m.
func (s Saxpy) Define(m *ir.Module) { define(m, s, needWarps(s.Threads), s.body) }

func (s Saxpy) body(k *kernel.Builder, p saxpyArgs) {
	k.SetBounds(kernel.Bounds{Block: kernel.Dim{X: s.Threads}})
	first := k.GlobalX().Mul(k.I64(4))
	k.IfElse(first.Add(k.I64(4)).Le(p.N), func() {
		x, y := unpack(p.X.Load4(first)), unpack(p.Y.Load4(first))
		for j := range y {
			y[j] = p.A.FMA(x[j], y[j])
		}
		p.Y.Store4(first, pack(y))
	}, func() {
		for i := range kernel.Range(k, first, p.N) { // at most three, in one thread
			k.Unroll(1)
			p.Y.Store(i, p.A.FMA(p.X.Load(i), p.Y.Load(i)))
		}
	})
}

// Launch queues the kernel. x and y are equally long and do not overlap.
func (s Saxpy) Launch(mod *device.Module, a float32, x, y *device.Buffer[float32]) error {
	if err := needLength("x", x.Len(), y.Len()); err != nil {
		return err
	}
	config := func() device.Config { return line(ceilDiv(y.Len(), 4*s.Threads), s.Threads) }
	return launch(mod, s, config, y.Len(), a, x, y)
}
