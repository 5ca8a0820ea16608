package gpu

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
)

const (
	streamLength   = 1 << 28
	side           = 1 << 14 // of the square matrix with so many elements
	softmaxColumns = 4096
	arrayGB        = 4.0 * streamLength / 1e9
)

// stream is the input and the output of a kernel that memory bounds.
type stream struct {
	*arena
	host []float32 // what x holds
	x, y *device.Buffer[float32]
}

// streaming runs a contest, by default against a copy from x to y.
func (s *Suite) streaming(ctx context.Context, prepare func(stream) contest) ([]measure.Row, error) {
	d := stream{arena: &arena{dev: s.dev}, host: s.numbers()}
	defer d.free()
	d.x, d.y = upload(d.arena, d.host), alloc[float32](d.arena, streamLength)
	c := prepare(d)
	if d.err != nil {
		return nil, d.err
	}
	if c.rate, c.batch = "GB/s", 10; c.baseline == nil {
		c.baseline, c.copies = func() error { return device.Copy(d.y, d.x) }, c.work/(2*arrayGB)
	}
	return s.run(ctx, c)
}

func (s *Suite) saxpy(ctx context.Context) ([]measure.Row, error) {
	return s.streaming(ctx, func(d stream) contest {
		const a = 0.75
		start := normal(streamLength, 2)
		check := checkOutput(d.y, func(got []float32) error {
			return each(len(got), func(i int) error {
				want := a*float64(d.host[i]) + float64(start[i])
				return near(i, got[i], want, math.Abs(want)*0x1p-23)
			})
		})
		return contest{
			name: "saxpy", variant: fast.DefaultSaxpy, work: 3 * arrayGB,
			launch: func(mod *device.Module) error { return fast.DefaultSaxpy.Launch(mod, a, d.x, d.y) },
			check: func(run func() error) error {
				return check(func() error { return cmp.Or(d.y.CopyFrom(start), run()) })
			},
		}
	})
}

func (s *Suite) transpose(ctx context.Context) ([]measure.Row, error) {
	return s.streaming(ctx, func(d stream) contest {
		return contest{
			name: "transpose", variant: fast.DefaultTranspose, work: 2 * arrayGB,
			launch: func(mod *device.Module) error { return fast.DefaultTranspose.Launch(mod, d.y, d.x, side, side) },
			check: checkOutput(d.y, func(got []float32) error {
				return each(len(got), func(i int) error { return near(i, got[i], float64(d.host[i%side*side+i/side]), 0) })
			}),
		}
	})
}

func (s *Suite) softmax(ctx context.Context) ([]measure.Row, error) {
	return s.streaming(ctx, func(d stream) contest {
		v := fast.SoftmaxFor(softmaxColumns)
		return contest{
			name: "softmax", variant: v, work: 2 * arrayGB,
			launch: func(mod *device.Module) error { return v.Launch(mod, d.y, d.x) },
			check: checkOutput(d.y, func(got []float32) error {
				return each(streamLength/softmaxColumns, func(row int) error {
					return checkSoftmax(row*softmaxColumns, got, d.host)
				})
			}),
		}
	})
}

func checkSoftmax(start int, got, x []float32) (err error) {
	var powers [softmaxColumns]float64
	var sum float64
	most := float64(slices.Max(x[start:][:softmaxColumns]))
	for i := range powers {
		powers[i] = math.Exp(float64(x[start+i]) - most)
		sum += powers[i]
	}
	for i := 0; i < len(powers) && err == nil; i++ {
		err = near(start+i, got[start+i], powers[i]/sum, 2e-6*powers[i]/sum)
	}
	return err
}
