package compat

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/verify/golden"
)

func scale() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "scale", func(k *kernel.Builder, p struct {
		A kernel.F32
		X kernel.Global[kernel.F32]
	}) {
		i := k.ThreadX()
		p.X.Store(i, p.X.Load(i).Mul(p.A))
	})
	return m
}

func TestScale(t *testing.T) {
	t.Setenv("GONVVM_UPDATE", "")
	golden.Check(t, scale(), golden.Dir("testdata/stored"))
	dev := simulator(t)
	for _, d := range ir.Dialects() {
		x := upload[float32](dev, 1, -2)
		launch(t, compile(t, dev, must(parse.File("testdata/stored/TestScale."+d.String()+".ll"))), "scale", 2, 2.5, x)
		holds(t, x, 2.5, -5)
	}
}

func TestPatterns(t *testing.T) {
	testenv.Toolchains(t)
	program := must(nvptx.Compile(t.Context(), scale(), nvptx.Options{}))
	golden.Match(t, program.PTX, `
	CHECK-LABEL: .entry scale(
	CHECK:       ld.global.{{[bf]32}} [[OLD:%\w+]], [[[ADDRESS:%\w+]]]
	CHECK-NOT:   fma
	CHECK:       st.global.{{[bf]32}} [[[ADDRESS]]]`)
}
