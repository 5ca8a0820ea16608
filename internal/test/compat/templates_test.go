package compat

import (
	"os"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
)

func TestTemplatesOfIR(t *testing.T) {
	dev, files := simulator(t), os.DirFS("testdata")
	m := must(must(tmpl.ParseFS(files, "fill.ll.tmpl")).Module(map[string]any{"T": "float32"}))
	floats := upload[float32](dev, 0, 0, 0)
	launch(t, compile(t, dev, m), "fill_float32", 2, floats)
	holds(t, floats, 7, 7, 0)

	m = must(must(tmpl.ParseFile("testdata/unrolled.ll.tmpl")).Module(map[string]any{"T": "int32"}))
	integers := upload[int32](dev, 0, 0, 0, 0)
	launch(t, compile(t, dev, m), "unrolled_int32", 1, 10, integers)
	holds(t, integers, 10, 11, 12, 13)
}

func TestVariants(t *testing.T) {
	const text = `{{kernel "tile" .T .Tile}}({{ptr .T "global"}} %out) {
  store {{type .T}} {{lit .T .Tile}}, {{ptr .T "global"}} %out
  ret void
}`
	variants := must(tmpl.Variants(map[string][]any{"T": {"float32", "int32"}, "Tile": {64, 256}}))
	dev, m := simulator(t), must(must(tmpl.Parse("tile.ll.tmpl", text)).Module(variants...))
	mod, float, integer := compile(t, dev, m), upload[float32](dev, 0), upload[int32](dev, 0)
	launch(t, mod, "tile_float32_256", 1, float)
	launch(t, mod, "tile_int32_64", 1, integer)
	holds(t, float, 256)
	holds(t, integer, 64)
}

func TestTemplatesOfGo(t *testing.T) {
	dev, poly := simulator(t), must(tmpl.ParseFile("testdata/poly.go.tmpl"))
	variants := must(tmpl.Variants(map[string][]any{"T": {"float32", "int32"}, "Coefficients": {[]int{1, 2, 3}}}))
	unchecked := ir.NewModule()
	succeed(t, poly.AddTo(unchecked, gosrc.Options{NoChecks: true}, variants...))
	for _, m := range []*ir.Module{must(poly.Module(variants...)), unchecked} {
		x := upload[int32](dev, 0, 1, 10)
		launch(t, compile(t, dev, m), "Poly_int32", 2, x)
		holds(t, x, 3, 6, 123)
	}
}
