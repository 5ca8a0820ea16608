package fast

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tune"
)

// SgemmVariants returns the variants that are worth timing.
func SgemmVariants(shape Shape) (all []Sgemm) {
	for _, tile := range [][4]int{{128, 128, 8, 8}, {128, 256, 8, 16}, {64, 128, 8, 8}, {64, 64, 8, 4}} {
		for _, ring := range [][2]int{{8, 4}, {16, 2}, {16, 3}, {32, 2}} {
			all = append(all, Sgemm{
				Shape: shape, Rows: tile[0], Columns: tile[1], ThreadRows: tile[2], ThreadColumns: tile[3],
				Depth: ring[0], Stages: ring[1], Band: 8,
			})
		}
	}
	return all
}

// TuneSgemm returns the fastest of [SgemmVariants] on dev, compiled and loaded.
func TuneSgemm(ctx context.Context, dev *device.Device, shape Shape, opts tune.Options) (*tune.Result[Sgemm], error) {
	if err := shape.check(); err != nil {
		return nil, fmt.Errorf("%w: %+v is no shape of a product: %w", device.ErrArgument, shape, err)
	}
	trial := &trial{Shape: shape, dev: dev}
	result, err := tune.Best(ctx, dev, tune.Job[Sgemm]{
		Name:     "sgemm",
		Variants: SgemmVariants(shape),
		Define:   Sgemm.Define,
		Launch:   func(v Sgemm, mod *device.Module) error { return v.Launch(mod, trial.c, trial.a, trial.b) },
		Check:    trial.check,
	}, opts)
	return result, cmp.Or(err, trial.a.Free(), trial.b.Free(), trial.c.Free())
}

// trial holds random factors, and some elements of their product as plain Go computes them.
type trial struct {
	Shape
	dev     *device.Device
	a, b, c *device.Buffer[float32]
	known   map[int]bounds // by place in C
}

type bounds struct{ least, most float64 }

// prepare makes the data at the first check, and keeps it for the others.
func (t *trial) prepare() (err error) {
	if t.known != nil {
		return nil
	}
	for _, m := range []struct {
		buffer **device.Buffer[float32]
		n      int
	}{{&t.a, t.M * t.K}, {&t.b, t.K * t.N}, {&t.c, t.M * t.N}} {
		if *m.buffer == nil {
			if *m.buffer, err = device.Alloc[float32](t.dev, m.n); err != nil {
				return err
			}
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	a, b := make([]float32, t.a.Len()), make([]float32, t.b.Len())
	for _, factor := range [][]float32{a, b} {
		for i := range factor {
			factor[i] = float32(random.NormFloat64())
		}
	}
	t.known = map[int]bounds{}
	for i := range 512 {
		row, column := random.IntN(t.M), random.IntN(t.N)
		if i < 4 { // the corners
			row, column = i/2*(t.M-1), i%2*(t.N-1)
		}
		var sum, size float64
		for depth := range t.K {
			term := float64(a[row*t.K+depth]) * float64(b[depth*t.N+column])
			sum, size = sum+term, size+math.Abs(term)
		}
		slack := math.Abs(sum)*0x1p-24 + size*0x1p-18
		t.known[row*t.N+column] = bounds{sum - slack, sum + slack}
	}
	return cmp.Or(t.a.CopyFrom(a), t.b.CopyFrom(b))
}

// check passes if run writes every element of C, and the known ones rightly.
func (t *trial) check(run func() error) error {
	if err := t.prepare(); err != nil {
		return err
	}
	c := slices.Repeat([]float32{float32(math.NaN())}, t.c.Len())
	if err := cmp.Or(t.c.CopyFrom(c), run(), t.c.CopyTo(c)); err != nil {
		return err
	}
	if i := slices.IndexFunc(c, func(x float32) bool { return math.IsNaN(float64(x)) }); i >= 0 {
		return fmt.Errorf("element [%d, %d] was not written", i/t.N, i%t.N)
	}
	for i, want := range t.known {
		if got := float64(c[i]); got < want.least || got > want.most {
			return fmt.Errorf("element [%d, %d] is %v, not %v", i/t.N, i%t.N, got, (want.least+want.most)/2)
		}
	}
	return nil
}
