package compat

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func square(elem ir.Type) *ir.Module {
	m := ir.NewModule()
	k := m.NewKernel("square", ir.Param{Name: "x", Type: ir.Pointer(elem, addrspace.Global)})
	k.Define(func(b *ir.Builder) {
		p := b.GEP(b.Param(0), b.Intrinsic("sreg.tid.x"))
		x := b.Load(p)
		b.Store(p, b.Mul(x, x)) // mul or fmul, as elem decides
	})
	return m
}

func TestSquare(t *testing.T) {
	dev := simulator(t)
	integers, floats := upload[int32](dev, 2, -3), upload(dev, 0.5, -3)
	launch(t, compile(t, dev, square(ir.I32)), "square", 2, integers)
	launch(t, compile(t, dev, square(ir.F64)), "square", 2, floats)
	holds(t, integers, 4, 9)
	holds(t, floats, 0.25, 9)
	contains(t, must(square(ir.F32).Text(ir.Opaque, target.SM90)), "fmul float")
	testenv.Toolchains(t)
	contains(t, must(nvptx.Compile(t.Context(), square(ir.F32), nvptx.Options{})).PTX, ".entry square(", "mul.rn.f32")
}

func TestSlicesLoopsAndAtomics(t *testing.T) {
	dev, m, elem := simulator(t), ir.NewModule(), ir.F32
	m.NewKernel("sum",
		ir.Param{Name: "x", Type: ir.Pointer(ir.F32, addrspace.Global), Slice: true, NoAlias: true},
		ir.Param{Name: "out", Type: ir.Pointer(ir.F32, addrspace.Global)},
	).Define(func(b *ir.Builder) {
		x, n, out := b.Param(0), b.ParamLen(0), b.Param(1)
		sum := b.Var(ir.Zero(elem))
		b.For(ir.Range{From: ir.Int(ir.I64, 0), To: n}, func(i ir.Value) {
			sum.Set(b.Add(sum.Get(), b.Load(b.GEP(x, i))))
		})
		b.Store(out, sum.Get())

		p, x := b.GEP(out, ir.Int(ir.I32, 1)), sum.Get()
		old := b.Atomic(ir.AtomicAdd, p, x, ir.AcquireRelease, ir.BlockScope)
		b.Store(b.GEP(out, ir.Int(ir.I32, 2)), old)
	})
	contains(t, must(m.Text(ir.Opaque, target.SM90)), `ptr addrspace(1) noalias "gonvvm.slice"="4" %x, i64 %x.len`)
	out := upload[float32](dev, 0, 10, 0)
	launch(t, compile(t, dev, m), "sum", 1, upload[float32](dev, 1, 2, 3), out)
	holds(t, out, 6, 16, 10)
}

func TestGridConstant(t *testing.T) {
	dev, m := simulator(t), ir.NewModule()
	m.NewKernel("pick",
		ir.Param{Name: "tiles", Type: ir.Array(128, ir.I8), GridConstant: true, Align: 64},
		ir.Param{Name: "out", Type: ir.Pointer(ir.I8, addrspace.Global)},
	).Define(func(b *ir.Builder) {
		i := b.Intrinsic("sreg.tid.x")
		b.Store(b.GEP(b.Param(1), i), b.Load(b.GEP(b.Param(0), ir.Int(ir.I32, 0), i)))
	})
	out := upload[int8](dev, 0, 0)
	launch(t, compile(t, dev, m), "pick", 2, [128]int8{7, 8}, out)
	holds(t, out, 7, 8)
}

func TestAsmFromPTX(t *testing.T) {
	dev, m := simulator(t), ir.NewModule()
	m.NewKernel("k", ir.Param{Name: "p", Type: ir.Pointer(ir.F32, addrspace.Global)}).Define(func(b *ir.Builder) {
		x := b.Load(b.Param(0))
		y := b.Asm(ir.Asm{Text: "ex2.approx.f32 $0, $1;", Constraints: "=f,f", Pure: true}, x)
		b.Store(b.Param(0), y)
	})
	p := upload[float32](dev, 3)
	launch(t, compile(t, dev, m), "k", 1, p)
	holds(t, p, 8)
}

type Expr struct {
	Pos   ir.Pos
	Name  string
	Value int64
}

type compiler struct{ m *ir.Module }

func (c *compiler) expr(e *Expr) ir.Value {
	defer c.m.SetPos(c.m.SetPos(e.Pos))
	if e.Name == "" {
		return c.m.CheckConstant(ir.Int(ir.I8, e.Value))
	}
	return c.m.Fail("unknown name "+e.Name, "declare it first") // a fault of your own
}

func TestPositions(t *testing.T) {
	const source = "x = x + 300\ny\n"
	c := compiler{ir.NewModule()}
	c.expr(&Expr{Pos: ir.Pos{File: "add.dsl", Line: 1, Column: 9}, Value: 300})
	if y := c.expr(&Expr{Pos: ir.Pos{File: "add.dsl", Line: 2, Column: 1}, Name: "y"}); !y.Failed() {
		t.Error("an unknown name has a value")
	}
	var stderr strings.Builder
	if faults, ok := errors.AsType[ir.Diagnostics](c.m.Err()); ok {
		for _, d := range faults {
			fmt.Fprintln(&stderr, d.WithSource(source))
		}
	}
	contains(t, stderr.String(), "add.dsl:1:9: error: ", " [types]\n  | x = x + 300\n  |         ^\n  hint: ", "add.dsl:2:1: error: unknown name y", "hint: declare it first")
}
