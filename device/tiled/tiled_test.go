package tiled_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
)

type Args struct {
	Sums, X tile.Global[kernel.F32]
	Scale   kernel.F32
}

// Each block sums 64 rows of up to 8 columns.
var rowSums = tiled.New("row_sums", func(b *tile.Block, p Args) {
	b.Run(tile.Team{Groups: 1}, nil, func(g *tile.Group) {
		sums := tile.ReduceRows(p.X.Load(g, 64, 8, g.BlockX(), g.Int(0)), kernel.F32.Add)
		p.Sums.T().Store(g.BlockX(), g.Int(0), tile.Map(sums, p.Scale.Mul))
	})
})

func Example() {
	dev, err := auto.Open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	x, _ := device.Upload(dev, []float32{1, 2, 3, 4, 5, 6})
	sums, _ := device.Alloc[float32](dev, 2)
	if err := rowSums.Launch(nil, 1, tiled.NewTensor(sums, 2), tiled.NewTensor(x, 2, 3), 10); err != nil {
		log.Fatal(err) // also if a buffer could not be made
	}
	fmt.Println(sums.Download())
	// Output: [60 150] <nil>
}

func TestMistakes(t *testing.T) {
	g, other := gputest.NewSimulator(t, sim.Options{}), gputest.NewSimulator(t, sim.Options{})
	b, freed := gputest.Alloc[float32](g, 12), gputest.Alloc[float32](g, 12)
	x, late := tiled.NewTensor(b, 3, 4), tiled.NewTensor(freed, 3, 4)
	g.Must(freed.Free())
	with := func(x any) error { return rowSums.Launch(nil, 1, tiled.NewTensor(b, 3), x, 1) }
	for want, err := range map[string]error{
		"shape [4 4] does not fit":       with(tiled.NewTensor(b, 4, 4)),
		"shape [3 4] does not fit":       with(tiled.NewStrided(b, []int{3, 4}, []int{5, 1})),
		"does not fit in a buffer of 12": with(tiled.NewTensor(b, 1<<30, 1<<30, 1<<30, 1<<30)),
		"shape [2 4] does not fit":       with(tiled.NewStrided(b, []int{2, 4}, []int{math.MaxInt, 1})),
		"cannot have the shape [-1]":     with(tiled.NewTensor(b, -1)),
		"cannot have the shape []":       with(tiled.NewTensor(b)),
		"cannot have the strides [1 3]":  with(tiled.NewStrided(b, []int{3, 4}, []int{1, 3})),
		"argument 2: a device, buffer":   with(tiled.NewTensor[float32](nil, 1)),
		"has been freed":                 with(late),
		"another device":                 with(tiled.NewTensor(gputest.Alloc[float32](other, 4), 4)),
		"argument 2 is a *device.Buffer": with(b),
		"X holds int32":                  with(tiled.NewTensor(gputest.Alloc[int32](g, 4), 4)),
		"takes 3 arguments, but got 1":   rowSums.Launch(nil, 1, x),
		"no argument is a tensor":        rowSums.Launch(nil, 1),
		"a grid of -1":                   rowSums.Launch(nil, -1, x, x, 1),
		"make it with tiled.New":         new(tiled.Kernel).Launch(nil, 1, x),
		"tiled_test.go":                  tiled.New[Args]("nothing", nil).Launch(nil, 1, x, x, 1),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

var staged = tiled.New("staged", func(b *tile.Block, p struct{ Y, X tile.Global[kernel.F32] }) {
	b.Run(tile.Team{Groups: 1}, nil, func(g *tile.Group) {
		x := tile.NewShared[kernel.F32](g, 64, 8)
		x.Copy(g, p.X, g.Int(0), g.Int(0))
		p.Y.Store(g.Int(0), g.Int(0), x.Load(g))
	})
})

func TestAnOutputMustNotOverlapWhatIsStaged(t *testing.T) {
	const rows, columns, stride = 3, 3, 8
	b := gputest.Alloc[float32](gputest.NewSimulator(t, sim.Options{}), 64)
	from := func(start int) tiled.Tensor {
		return tiled.NewStrided(b.Slice(start, 64), []int{rows, columns}, []int{stride, 1})
	}
	for start := range 42 {
		shared := false
		for i := range rows * columns {
			at := start + i/columns*stride + i%columns - 20
			shared = shared || at >= 0 && at < rows*stride && at%stride < columns
		}
		if err := staged.Launch(nil, 0, from(start), from(20)); (err != nil) != shared {
			t.Errorf("from %d, where overlapping is %v, the error is %v", start, shared, err)
		}
	}
}

// The queries, keys and values of two heads lie side by side for each of three positions.
func TestPackedTensorsAreToldApart(t *testing.T) {
	b := gputest.Alloc[float32](gputest.NewSimulator(t, sim.Options{}), 128)
	from := func(start int) tiled.Tensor {
		return tiled.NewStrided(b.Slice(start, 128), []int{2, 3, 4}, []int{4, 24, 1})
	}
	for start := range 24 {
		if err, shared := staged.Launch(nil, 0, from(start), from(0)), start < 8 || start > 16; (err != nil) != shared {
			t.Errorf("from %d, where overlapping is %v, the error is %v", start, shared, err)
		}
	}
}
