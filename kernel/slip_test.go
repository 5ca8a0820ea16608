package kernel_test

import (
	"iter"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

type (
	i32 = kernel.I32
	f32 = kernel.F32
)

func rounds(k *kernel.Builder, n i32) iter.Seq[i32] { return kernel.Range(k, k.I32(0), n) }

func eachRound(k *kernel.Builder, n i32, body func(i i32)) {
	for i := range rounds(k, n) {
		body(i)
	}
}

func twice(body func()) {
	body()
	body()
}

func square(x f32) f32 { return x.Mul(x) }

func put(p args, i i32, x f32) { p.Y.Store(i, x) }

func divide(x, y i32) (quotient, rest i32) { return x.Div(y), x.Rem(y) }

type generator struct{ state i32 }

func (g *generator) Next() i32 {
	g.state = g.state.Mul(g.state) // want go-variable: g.state is assigned inside a loop
	return g.state
}

// tally has a method with the name of one of package kernel's.
type tally struct{ sum f32 }

func (t *tally) Add(x f32) { t.sum = t.sum.Add(x) }

func (t *tally) reset(x f32) { t.sum = x }

var slips = []func(k *kernel.Builder, p args){
	func(k *kernel.Builder, p args) {
		a, b, c, d, e := p.N, p.N, p.N, p.N, p.N
		for i := range k.GridStride(p.N) {
			a = a.Add(p.N) // want go-variable: a is assigned inside a loop
			p.Y.Store(i, a.F32())
		}
		for i := range kernel.RangeStep(k,
			k.I32(0), p.N, k.I32(2)) {
			p.Y.Store(b, i.F32())
			b = i // want go-variable: b is assigned inside a loop
		}
		k.While(func() kernel.Bool { return p.X.Load(c).Gt(k.F32(0)) }, func() {
			c = k.Lane() // want go-variable: c is assigned inside a loop
		})
		for range rounds(k, p.N) {
			k.If(p.N.Gt(k.Lane()), func() {
				d = kernel.Select(d.Lt(p.N), p.N, d) // want go-variable: d is assigned inside a loop
				p.Y.Store(d, k.F32(0))
			})
		}
		eachRound(k, p.N, func(i i32) {
			e = i.Add(e) // want go-variable: e is assigned inside a loop
			p.Y.Store(e, k.F32(0))
		})
	},
	func(k *kernel.Builder, p args) {
		x, first, g := k.F32(2), k.Bool(true), generator{p.N}
		sums, from, to := [2]f32{x, x}, p.Y, p.Y.At(p.N)
		at := p.N
		advance := func() { at = at.Add(p.N) } // want go-variable: at is assigned inside a loop
		for i := range rounds(k, p.N) {
			x = square(x) // want go-variable: x is assigned inside a loop
			put(p, g.Next(), x)
			k.If(first, k.Barrier)
			first = k.Bool(false) // want go-variable: first is assigned inside a loop
			for j := range sums {
				sums[j] = sums[j].Add(x) // want go-variable: sums[j] is assigned inside a loop
				p.Y.Store(i, sums[j])
			}
			advance()
			p.Y.Store(at, x)
			p.X = p.X.At(p.N) // want go-variable: p.X is assigned inside a loop
		}
		for i := range rounds(k, p.N) {
			to.Store(i, from.Load(i))
			old := to
			to = from  // want go-variable: to is assigned inside a loop
			from = old // want go-variable: from is assigned inside a loop
		}
	},
	func(k *kernel.Builder, p args) {
		for i := range rounds(k, p.N) {
			row := i
			for range rounds(k, p.N) {
				row = row.Add(i) // want go-variable: row is assigned inside a loop
				p.Y.Store(row, k.F32(0))
			}
			k.IR().For(ir.Range{From: kernel.ToIR(k, i), To: kernel.ToIR(k, p.N)}, func(ir.Value) {
				i = i.Mul(i) // want go-variable: i is assigned inside a loop
			})
		}
	},
	func(k *kernel.Builder, p args) {
		x, y, z, one := p.X.Load(p.N), k.F32(0), k.F32(0), k.F32(1)
		k.If(x.Lt(one), func() {
			p.Y.Store(p.N, x)
			x = one // want go-variable: x is assigned inside a branch
		})
		k.IfElse(x.Lt(one), k.Trap, func() {
			y = one // want go-variable: y is assigned inside a branch
		})
		k.Switch(p.N, []kernel.Case{{Values: []int64{1}, Body: func() {
			z = one // want go-variable: z is assigned inside a branch
		}}}, nil)
		put(p, p.N, y.Add(z))
	},
	func(k *kernel.Builder, p args) {
		x, v := p.X.Load(p.N), kernel.NewVar(k, p.N)
		x.Add(x)                                       // want dropped-result: result of Add is dropped
		x.Mul(x).Sqrt()                                // want dropped-result: result of Sqrt is dropped
		v.Get().Shl(p.N)                               // want dropped-result: result of Shl is dropped
		p.Y.At(p.N)                                    // want dropped-result: result of At is dropped
		x.Frexp()                                      // want dropped-result: result of Frexp is dropped
		kernel.Convert[i32](x)                         // want dropped-result: result of Convert is dropped
		kernel.Select(x.IsNaN(), x, x)                 // want dropped-result: result of Select is dropped
		kernel.WarpReduce(k, x, f32.Add)               // want dropped-result: result of WarpReduce is dropped
		kernel.BlockReduce(k, x, f32.Max)              // want dropped-result: result of BlockReduce is dropped
		k.If(x.IsNaN(), func() { x.Neg() })            // want dropped-result: result of Neg is dropped
		kernel.ShuffleXor(k, pair{Key: p.N, Value: x}, // want dropped-result: result of ShuffleXor is dropped
			p.N)
	},
}

var onlySlips = verify.Options{Arch: target.SM90, DisableRules: []string{"idle-branch", "divergent-barrier"}}

func TestSlipsInTheGoSourceAreReported(t *testing.T) {
	m := ir.NewModule()
	for _, body := range slips {
		kernel.Define(m, "", body)
	}
	marked.Check(t, "slip_test.go", must.Get(verify.Module(m, onlySlips)))
}

func TestCodeThatResemblesASlipIsAccepted(t *testing.T) {
	m, built := ir.NewModule(), 0
	kernel.Define(m, "results", func(k *kernel.Builder, p args) {
		quotient, _ := divide(p.N, p.N)
		p.Y.Store(quotient, p.X.Load4(p.N).Y)
		_ = p.N.Add(p.N)
		at := p.N
		for range 4 { // the last sum is not used
			p.Y.Store(at, k.F32(0))
			at = at.Add(p.N)
		}
		total := tally{k.F32(0)}
		total.Add(total.sum.Add(k.F32(1)))
		p.Y.AtomicAdd(p.N, k.F32(1))
		p.Y.CompareAndSwap(p.N, k.F32(1), k.F32(2))
		p.Y.Load(p.N, ir.Acquire)
		k.BarrierAll(k.Bool(true))
		k.Printf("%d", p.N)
		kernel.NewMBarriers(k, "bar", 1).Arrive(k)
		kernel.DynamicShared[f32](k, ir.Align(64))
		kernel.NewFunc[struct{ P pair }, pair](m, "same").Define(func(_ *kernel.Builder, p struct{ P pair }) pair { return p.P }).
			Call(k, struct{ P pair }{pair{Key: p.N, Value: k.F32(1)}})
	})
	kernel.Define(m, "scratch", func(k *kernel.Builder, p args) {
		var x, y, z, previous f32
		var registers [4]f32
		var total tally
		var words []kernel.Value
		one := k.F32(1)
		load := func() { y = p.X.Load(p.N) }
		for i := range rounds(k, p.N) {
			built++
			x = p.X.Load(i)
			x = x.Add(one)
			load()
			y = y.Add(one)
			func(to *f32) { *to = x }(&z)
			z = z.Add(one)
			total.reset(x)
			total.Add(one.Add(y))
			registers[0] = one
			for j := 1; j < len(registers); j++ {
				registers[j] = registers[j-1].Add(x)
			}
			for j := range 4 {
				if j > 0 {
					p.Y.Store(i, previous)
				}
				previous = p.X.Load(k.I32(int32(j)))
			}
			words = append(words, x)
			k.Printf("%f", words...)
			one := one.Add(one)
			one = one.Add(z)
			p.Y.Store(i, one)
		}
		k.IfElse(p.N.Gt(k.Lane()), func() {
			x = one
			p.Y.Store(p.N, x)
		}, func() {
			x = p.X.Load(p.N)
			p.Y.Store(p.N, x)
		})
	})
	kernel.Define(m, "restored", func(k *kernel.Builder, p args) {
		sum, at, from, to, step, pending := k.F32(0), p.N, p.Y, p.Y.At(p.N), p.N, 0
		for i := range rounds(k, p.N) {
			old := at
			for range 2 {
				sum, at = sum.Add(from.Load(at)), at.Add(i)
				to.Store(i, sum)
				from, to = to, from
			}
			sum, at = k.F32(0), old
			if p.Y.Store(step, sum); built < 0 {
				step = step.Add(i)
			}
			pending = max(pending, 1)
			k.WaitCopies(pending)
		}
	})
	kernel.Define(m, "around", func(k *kernel.Builder, p args) {
		x := p.N
		func(before, body func()) {
			before()
			for range rounds(k, p.N) {
				body()
			}
		}(func() { x = x.Add(p.N) }, func() {
			p.Y.Store(x, k.F32(0))
		})
		twice(func() {
			x = x.Add(p.N)
			eachRound(k, p.N, func(i i32) { p.Y.Store(x.Add(i), k.F32(0)) })
		})
	})
	must.Succeed(t, must.Get(verify.Module(m, onlySlips)).Err())
	if built != 1 {
		t.Errorf("the body of a loop ran %d times", built)
	}
}
