package attention_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/examples/attention"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/matrices"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type shape struct{ batch, heads, shared, queries, keys, features int }

// windowed lets a query see the keys within 40 of it, and adds a slope that depends on the head and the batch.
func windowed(k *kernel.Builder, score kernel.F32, at attention.Place) kernel.F32 {
	distance := at.Query.Sub(at.Key).Abs()
	sloped := score.Sub(distance.Mul(at.Head.Add(at.Batch).Add(at.Batch)).F32().Mul(k.F32(0.0625)))
	return kernel.Select(distance.Le(k.I32(40)), sloped, k.F32(float32(math.Inf(-1))))
}

// check compares with plain Go. A Score must be windowed.
func check[V interface {
	attention.Element
	tile.Float
}](g *gputest.GPU, o attention.Options, shapes ...shape,
) {
	a := attention.New[V](o)
	for _, s := range shapes {
		score := func(x float64, batch, head, query, key int) float64 {
			distance := max(query-key, key-query)
			if o.Causal && key > query+s.keys-s.queries || o.Score != nil && distance > 40 {
				return math.Inf(-1)
			} else if o.Score != nil {
				x -= float64(distance*(head+2*batch)) / 16
			}
			return x
		}
		sharp := func(i int) float64 { return 3 * matrices.Normal(1)(i) } // so that the greatest score matters
		q := matrices.New[V](g.Device, sharp, s.batch, s.heads, s.queries, s.features)
		k := matrices.New[V](g.Device, matrices.Normal(2), s.batch, s.shared, s.keys, s.features)
		v, out := matrices.New[V](g.Device, matrices.Normal(3), k.Shape()...), matrices.New[V](g.Device, matrices.Poison, q.Shape()...)
		err := a.Launch(nil, out.Tensor, q.Tensor, k.Tensor, v.Tensor)
		if err == nil {
			err = out.Check(1+2*(len(q.Values)*s.keys>>29), func(row int) ([]float64, float64) { return matrices.AttentionRow(q, k, v, score, row) })
		}
		if err = errors.Join(err, q.Free(), k.Free(), v.Free(), out.Free()); err != nil {
			g.Must(fmt.Errorf("%+v: %w", s, err))
		}
	}
}

// onBothPaths runs a test for sm_90a and for sm_80.
func onBothPaths(t *testing.T, o attention.Options, test func(g *gputest.GPU, o attention.Options, large bool)) {
	t.Helper()
	t.Parallel()
	for _, arch := range []target.Arch{target.SM90a, target.SM80} {
		t.Run(arch.String(), func(t *testing.T) {
			t.Parallel()
			gputest.Everywhere(t, func(_ *testing.T, g *gputest.GPU, large bool) {
				g.Need(arch)
				o := o
				o.Compile = nvptx.Options{Arch: arch}
				test(g, o, large)
			})
		})
	}
}

func with(large bool, shapes ...shape) []shape {
	if features := shapes[0].features; large {
		return append(shapes, shape{3, 20, 5, 1000, 1000, features}, shape{1, 3, 3, 4097, 5001, features}, shape{2, 150, 1, 700, 130, features})
	}
	return shapes
}

func TestEveryKey(t *testing.T) {
	onBothPaths(t, attention.Options{}, func(g *gputest.GPU, o attention.Options, large bool) {
		check[kernel.BF16](g, o, with(large, shape{1, 2, 1, 3, 390, 64})...)
		check[kernel.F16](g, o, with(large, shape{1, 1, 1, 1, 1, 128}, shape{1, 1, 1, 2, 0, 128}, shape{0, 1, 1, 2, 2, 128})...)
	})
}

func TestCausal(t *testing.T) {
	onBothPaths(t, attention.Options{Causal: true}, func(g *gputest.GPU, o attention.Options, large bool) {
		check[kernel.BF16](g, o, with(large, shape{1, 1, 1, 130, 300, 128})...)
		check[kernel.BF16](g, o, with(large, shape{1, 1, 1, 200, 150, 64})...)
	})
}

func TestAFunctionOfTheScores(t *testing.T) {
	onBothPaths(t, attention.Options{Score: windowed}, func(g *gputest.GPU, o attention.Options, large bool) {
		check[kernel.F16](g, o, with(large, shape{2, 2, 2, 60, 10, 64})...)
	})
}

func TestEachBackEnd(t *testing.T) {
	t.Parallel()
	gputest.ThroughBackends(t, func(_ *testing.T, g *gputest.GPU, _ bool) {
		check[kernel.BF16](g, attention.Options{Causal: true}, shape{1, 1, 1, 100, 390, 128})
	})
}

func TestMistakes(t *testing.T) {
	g := gputest.NewSimulator(t, sim.Options{})
	tensor := func(shape ...int) tiled.Tensor {
		return matrices.New[kernel.BF16](g.Device, matrices.Poison, shape...).Tensor
	}
	a, q, k, narrow := attention.New[kernel.BF16](attention.Options{}), tensor(1, 3, 2, 64), tensor(1, 2, 2, 64), tensor(1, 1, 1, 32)
	for want, err := range map[string]error{
		"k: the tensor is zero":        a.Launch(nil, q, q, tiled.Tensor{}, k),
		"do not agree":                 a.Launch(nil, tensor(1, 3, 2, 64), q, k, k),
		"64 or 128 features, not 32":   a.Launch(nil, narrow, narrow, narrow, narrow),
		"Out is written, and overlaps": a.Launch(nil, q, q, q, q),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}
