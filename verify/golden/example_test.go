package golden_test

import (
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// exampleT stands for the *testing.T of a test called TestSquare.
type exampleT struct{ testing.TB }

func (exampleT) Name() string                   { return "TestSquare" }
func (exampleT) Helper()                        {}
func (exampleT) Logf(string, ...any)            {}
func (exampleT) Errorf(format string, a ...any) { fmt.Printf(format+"\n", a...) }

func square() *ir.Module {
	m := ir.NewModule()
	f := m.NewFunc("square", ir.F32, ir.Param{Name: "x", Type: ir.F32})
	f.Export()
	f.Define(func(b *ir.Builder) { b.Return(b.Mul(b.Param(0), b.Param(0)).Named("y")) })
	return m
}

func ExampleCheck() {
	var t exampleT
	// This reads testdata/TestSquare.opaque.ll, and is silent since it matches.
	golden.Check(t, square(), golden.Dialects(ir.Opaque))
	// Output:
}

func ExampleMatch() {
	var t exampleT
	text, err := square().Text(ir.Opaque, 0)
	if err != nil {
		t.Errorf("%v", err)
	}
	golden.Match(t, text, `
		CHECK:      [[Y:%.+]] = fmul float [[X:%.+]], [[X]]
		CHECK-NEXT: ret double [[Y]]`)
	// Output:
	// golden: pattern line 3: CHECK-NEXT: ret double [[Y]]
	// not found, where [[Y]] is "%y"
	//   searched from  line 6: %y = fmul float %x, %x
	//   next           line 7: ret float %y
}
