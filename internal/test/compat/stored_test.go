package compat

import (
	"errors"
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func stored(name string) *nvptx.Artifact {
	return must(nvptx.ReadArtifact("testdata/stored/" + name + ".gonvvm"))
}

func TestStoredArtifactsFromPTX(t *testing.T) {
	dev, source := simulator(t), stored("kernels") // Go source, as PTX and cubins
	for _, arch := range []target.Arch{target.SM80, target.SM90a} {
		program := must(source.For(arch))
		if contains(t, string(program.Cubin), elf); len(program.Resources) != 1 || program.Resources[0].Registers == 0 {
			t.Errorf("%v has the resources %+v", arch, program.Resources)
		}
		mod, x, y := must(dev.Load(program)), upload[float32](dev, 1, 2, 3), upload[float32](dev, 10, 20, 30)
		launch(t, mod, "Saxpy", 32, 3, 2.0, x, y)
		holds(t, y, 12, 24, 36)
		launch(t, mod, "Saxpy", 32, 4, 2.0, x, y)
		err := dev.Synchronize()
		if contains(t, fmt.Sprint(err), "index out of range"); !errors.Is(err, device.ErrFault) {
			t.Errorf("%v is no fault", err)
		}
	}

	out := upload[float32](dev, 0, 0, 0)
	launch(t, must(dev.Load(stored("fill").Programs...)), "fill_float32", 2, out) // a template, by llc
	holds(t, out, 7, 7, 0)

	runsGroupProduct(t, dev, must(dev.Load(stored("product").Programs...))) // the builder, with a tensor map
}

func TestStoredIROfGoSource(t *testing.T) {
	dev := simulator(t)
	for _, d := range ir.Dialects() {
		mod, y := compile(t, dev, must(parse.File("testdata/stored/kernels."+d.String()+".ll"))), upload[float32](dev, 10, 20, 30)
		launch(t, mod, "Saxpy", 32, 3, 2.0, upload[float32](dev, 1, 2, 3), y)
		holds(t, y, 12, 24, 36)
	}
}

// This file is of a later release. It has a barrier of the grid, a slice within an argument, and a table of checks:
//
//	func Pick(job Job, out []int32) {
//		gpu.GridBarrier()
//		out[gpu.BlockX()] = job.X[job.Index]
//	}
func TestStoredFormat2FromPTX(t *testing.T) {
	type job struct {
		X     *device.Buffer[int32]
		Index int
	}
	dev, config := simulator(t), device.Config{Grid: device.Dim{X: 2}, Block: device.Dim{X: 1}}
	pick, x, out := must(must(dev.Load(stored("format2").Programs...)).Kernel("Pick")), upload[int32](dev, 5, 6, 7), upload[int32](dev, 0, 0)
	succeed(t, pick.Launch(config, job{x, 2}, out))
	holds(t, out, 7, 7)
	succeed(t, pick.Launch(config, job{x, 3}, out))
	contains(t, fmt.Sprint(dev.Synchronize()), "format2.go:13", "index out of range [3] with length 3")
}
