package main

import (
	"os"
	"testing"

	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
	"github.com/gonvvm/gonvvm/nvptx"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	options := gen.Options{Package: "main", Compile: nvptx.Options{MaxPTX: 80}}
	dots := must.Get(must.Get(tmpl.ParseFile("dot.go.tmpl")).Module(map[string]any{"T": "float32", "Threads": threads}, map[string]any{"T": "int64", "Threads": threads}))
	must.Succeed(t, gen.Check("dot_gen.go", dots, options))
	options.SourceTypes = true
	must.Succeed(t, gen.Check("particles_gen.go", must.Get(gosrc.Text("particles.go", string(must.Get(os.ReadFile("particles.go"))), gosrc.Options{})), options))
}

func TestPTXAssembles(t *testing.T) {
	for _, p := range []*nvptx.Program{dotProgram(), particlesProgram()} {
		if len(testenv.Assemble(t, p)) == 0 {
			t.Error("the cubin is empty")
		}
	}
}

func TestValues(t *testing.T) {
	dev := must.Get(auto.Open(t.Context()))
	defer dev.Close()
	must.Succeed(t, run(dev))
}
