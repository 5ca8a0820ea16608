package scale

import (
	"testing"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// The files are testdata/TestScale.DIALECT.ll.
func TestScale(t *testing.T) {
	golden.Check(t, Module[kernel.F32]())
}

// Each subtest has its own file, testdata/TestTypes/NAME.opaque.ll.
func TestTypes(t *testing.T) {
	for name, m := range map[string]*ir.Module{"f64": Module[kernel.F64](), "i32": Module[kernel.I32]()} {
		t.Run(name, func(t *testing.T) {
			golden.Check(t, m, golden.Dialects(ir.Opaque), golden.IgnoreNames())
		})
	}
}

// Patterns pin only what matters: one load, whose product is stored.
func TestOneLoad(t *testing.T) {
	text, err := Module[kernel.F32]().Text(ir.Opaque, target.Default)
	if err != nil {
		t.Fatal(err)
	}
	golden.Match(t, text, `
		CHECK-LABEL: define void @scale(
		CHECK:       [[OLD:%.+]] = load float, ptr addrspace(1)
		CHECK-NEXT:  [[NEW:%.+]] = fmul float [[OLD]], %a
		CHECK-NOT:   = load
		CHECK:       store float [[NEW]],`)
}
