package foreign

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx"
)

const elements = 16384

func inputs() (words []uint32, floats []float32, halves []minifloat.Float16) {
	for i := range uint32(elements) {
		x := i + 1
		for range 3 {
			x = (x ^ x>>15) * 2654435761
		}
		f := float32(float64(int32(x)) / (1 << 29))
		words, floats, halves = append(words, x), append(floats, f), append(halves, minifloat.From[minifloat.Float16](float64(f)))
	}
	return words, floats, halves
}

func TestKernelsOfNvccAndTriton(t *testing.T) {
	words, floats, halves := inputs()
	for _, path := range must.Get(filepath.Glob("testdata/*.ptx")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var config device.Config
			var match string
			p := must.Get(nvptx.ParsePTX(path, string(must.Get(os.ReadFile(path)))))
			must.Get(fmt.Sscanf(p.PTX, "// grid %d, block %d, shared %d, %s", &config.Grid.X, &config.Block.X, &config.Shared, &match))
			g := gputest.SimulatePTX(t, p)
			out, scratch := gputest.Alloc[uint32](g, elements), gputest.Alloc[uint32](g, elements)
			args := []any{gputest.Upload(g, words), gputest.Upload(g, floats), gputest.Upload(g, halves), out, scratch, scratch}
			g.Launch(p.Kernels[0].Name, config, args[:len(p.Kernels[0].Params)]...)

			stored := append(must.Get(os.ReadFile(strings.TrimSuffix(path, "ptx")+"out")), make([]byte, 4*elements)...)
			tolerance := map[string]float64{"close": 2e-5, "loose": 2e-2}[match]
			for i, got := range gputest.Download(g, out) {
				want := binary.LittleEndian.Uint32(stored[4*i:])
				x, y := float64(math.Float32frombits(got)), float64(math.Float32frombits(want))
				if got != want && (tolerance == 0 || !(math.Abs(x-y) <= tolerance*max(math.Abs(y), 1))) {
					t.Fatalf("word %d is %#x (%v), but the GPU wrote %#x (%v)", i, got, x, want, y)
				}
			}
		})
	}
}
