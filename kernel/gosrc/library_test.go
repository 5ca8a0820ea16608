package gosrc_test

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/library"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// libraryModule needs the go command, and the source of the standard library.
var libraryModule = sync.OnceValues(func() (*ir.Module, error) {
	var files []gosrc.Source
	for _, name := range must(filepath.Glob("testdata/library/*.go")) {
		files = append(files, gosrc.Source{Name: name, Text: string(must(os.ReadFile(name)))})
	}
	m := ir.NewModule()
	return m, gosrc.Add(m, gosrc.Options{}, files...)
})

func checkLibrary(t *testing.T, g *gputest.GPU) {
	seeds := make([]uint64, 48)
	for i := range seeds {
		seeds[i] = uint64(i)
	}
	compare := func(name string, host func([]uint64, [][library.Notes]uint64), same func(got, want uint64) bool) {
		want, out := make([][library.Notes]uint64, len(seeds)), gputest.Alloc[[library.Notes]uint64](g, len(seeds))
		host(seeds, want)
		g.Launch(name, gputest.Shape(1, len(seeds)), gputest.Upload(g, seeds), out)
		for seed, got := range gputest.Download(g, out) {
			for n := range got {
				if !same(got[n], want[seed][n]) {
					t.Errorf("%s with seed %d: note %d is %#x, but Go has %#x", name, seed, n, got[n], want[seed][n])
					return
				}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(library.Exact)) {
		compare(name, library.Exact[name], func(got, want uint64) bool { return got == want })
	}
	compare("Inexact", library.Inexact, func(got, want uint64) bool {
		x, y := math.Float64frombits(got), math.Float64frombits(want)
		return math.Abs(x-y) <= 1e-11*max(math.Abs(y), 1)
	})

	half := minifloat.From[minifloat.Float16]
	x := gputest.Upload(g, []minifloat.Float16{half(1.5)})
	w := gputest.Upload(g, []library.Weighted{{Weight: minifloat.From[minifloat.BFloat16](4), Small: minifloat.From[minifloat.E4M3](0.25)}})
	if g.Launch("Weigh", gputest.Shape(1, 1), x, w, half(10)); gputest.Download(g, x)[0] != half(16.25) {
		t.Errorf("Weigh gives %v", gputest.Download(g, x))
	}
}

// A replay loads the recorded PTX and compiles no Go, so it needs no toolchain.
func TestImportsMeanWhatGoMeans(t *testing.T) {
	module := func(t *testing.T) *ir.Module {
		testenv.NeedGo(t)
		m, err := libraryModule()
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	if os.Getenv("GONVVM_REPLAY") == "" {
		checkLibrary(t, gputest.Simulate(t, module(t)))
	}
	if !*every && os.Getenv("GONVVM_RECORD")+os.Getenv("GONVVM_REPLAY") == "" {
		return
	}
	for _, toolchain := range []string{"llc-14", "llc-22", "libnvvm-13.0"} {
		t.Run(toolchain, func(t *testing.T) {
			p := gputest.Recorded(t, func() *nvptx.Program { return gputest.Compile(t, module(t), toolchain, target.SM80) })
			t.Run("gpu", func(t *testing.T) { checkLibrary(t, gputest.Load(t, p)) })
			t.Run("sim", func(t *testing.T) { checkLibrary(t, gputest.SimulatePTX(t, p)) })
		})
	}
}
