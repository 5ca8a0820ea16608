package ir_test

import (
	"errors"
	"fmt"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// One piece of Go builds a kernel for an element type that is chosen at run time.
func Example() {
	m := ir.NewModule()
	for _, elem := range []ir.Type{ir.I32, ir.F64} {
		kernel := m.NewKernel("square_"+elem.String(),
			ir.Param{Name: "n", Type: ir.I32},
			ir.Param{Name: "x", Type: ir.Pointer(elem, addrspace.Global)})
		kernel.Define(func(b *ir.Builder) {
			share := ir.Range{From: b.Intrinsic("sreg.tid.x"), To: b.Param(0), Step: b.Intrinsic("sreg.ntid.x")}
			b.For(share, func(i ir.Value) {
				p := b.GEP(b.Param(1), i)
				x := b.Load(p)
				b.Store(p, b.Mul(x, x))
			})
		})
		fmt.Println(kernel.Name(), kernel.Type())
	}
	fmt.Println(m.Err())
	// Output:
	// square_i32 void (i32, i32 addrspace(1)*)
	// square_double void (i32, double addrspace(1)*)
	// <nil>
}

// A compiler reports the builder's errors at its own source.
func ExampleModule_SetPos() {
	const source = "x = x + 300"
	m := ir.NewModule()
	m.NewKernel("k", ir.Param{Name: "x", Type: ir.Pointer(ir.I8, addrspace.Global)}).Define(func(b *ir.Builder) {
		m.SetPos(ir.Pos{File: "add.dsl", Line: 1, Column: 9})
		literal := m.CheckConstant(ir.Int(ir.I8, 300))
		m.SetPos(ir.Pos{File: "add.dsl", Line: 1, Column: 7})
		b.Store(b.Param(0), b.Add(b.Load(b.Param(0)), literal)) // draws no second error
	})
	diags, _ := errors.AsType[ir.Diagnostics](m.Err())
	for _, d := range diags {
		fmt.Println(d.WithSource(source))
	}
	// Output:
	// add.dsl:1:9: error: 300 does not fit in i8 [types]
	//   | x = x + 300
	//   |         ^
	//   hint: use a wider type
}
