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
