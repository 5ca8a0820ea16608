package gpu

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/examples/attention"
	"github.com/gonvvm/gonvvm/examples/matmul"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/internal/testing/matrices"
	"github.com/gonvvm/gonvvm/kernel"
)

// tileWork is a kernel of package tile on tensors of bfloat16, the first of which is its output.
type tileWork struct {
	row, part string // a row with parts is their geometric mean
	shapes    [][]int
	flops     float64
	ours      func(tensors []tiled.Tensor) queue
	// answer returns a row of the output.
	answer func(tensors []matrices.Tensor, row int) ([]float64, float64)
	// One of the two baselines is set.
	cuBLAS func(b *baselines, tensors []matrices.Tensor) string
	cuDNN  string // a request for attention.py
}

func tileWorks() (all []tileWork) {
	for _, n := range []int{4096, 8192} {
		all = append(all, productWork("gemm-bf16", n, n, n))
	}
	for _, s := range [][3]int{{1024, 1024, 1024}, {512, 512, 32768}, {128, 4096, 4096}, {16, 14336, 4096}, {1000, 3000, 5000}, {2048, 11008, 4096}} {
		all = append(all, productWork("gemm-shapes", s[0], s[1], s[2]))
	}
	for _, features := range []int{64, 128} {
		all = append(all, attentionWork(features, false), attentionWork(features, true))
	}
	return all
}

var product = matmul.New[kernel.BF16, kernel.BF16](matmul.Options{})

func productWork(row string, m, n, k int) tileWork {
	return tileWork{
		row: row, part: fmt.Sprintf("/%dx%dx%d", m, n, k), shapes: [][]int{{m, n}, {m, k}, {k, n}}, flops: 2 * float64(m*n*k),
		ours: func(t []tiled.Tensor) queue {
			return func(s *device.Stream) error { return product.Launch(s, t[0], t[1], t[2]) }
		},
		answer: func(t []matrices.Tensor, row int) ([]float64, float64) {
			values, size := matrices.ProductRow(t[1], t[2], false, false, row)
			return values, size * 0x1p-6 // cuBLAS may round the parts of a sum to bfloat16
		},
		cuBLAS: func(b *baselines, t []matrices.Tensor) string {
			return b.gemmBF16(t[0].Address(), t[1].Address(), t[2].Address(), int32(m), int32(n), int32(k))
		},
	}
}

func attentionWork(features int, causal bool) tileWork {
	const batch, width, length = 4, 2048, 4096
	shape, ours := []int{batch, width / features, length, features}, attention.New[kernel.BF16](attention.Options{Causal: causal})
	w := tileWork{
		row: fmt.Sprint("attention-", features), shapes: [][]int{shape, shape, shape, shape}, flops: 4 * batch * width * length * length,
		ours: func(t []tiled.Tensor) queue {
			return func(s *device.Stream) error { return ours.Launch(s, t[0], t[1], t[2], t[3]) }
		},
		answer: func(t []matrices.Tensor, row int) ([]float64, float64) {
			return matrices.AttentionRow(t[1], t[2], t[3], func(x float64, _, _, query, key int) float64 {
				if causal && key > query {
					return math.Inf(-1)
				}
				return x
			}, row)
		},
		cuDNN: fmt.Sprint(shape[0], shape[1], shape[2], shape[3], causal),
	}
	if causal {
		w.row, w.flops = w.row+"-causal", w.flops/2
	}
	return w
}

func (s *Suite) tiles() (list []measure.Benchmark) {
	parts := map[string][]tileWork{}
	for _, w := range tileWorks() {
		if parts[w.row] = append(parts[w.row], w); len(parts[w.row]) == 1 {
			list = append(list, measure.Benchmark{Name: w.row, Run: func(ctx context.Context) ([]measure.Row, error) { return s.tileRows(ctx, parts[w.row]) }})
		}
	}
	return list
}

// tileRows returns a row for each work and back end, after their means if there are several.
func (s *Suite) tileRows(ctx context.Context, works []tileWork) (rows []measure.Row, err error) {
	var means []measure.Row
	for _, w := range works {
		more, err := s.tileContest(ctx, w)
		if rows = append(rows, more...); err != nil || len(works) == 1 {
			return rows, err
		}
		for i, r := range more {
			if i == len(means) {
				means = append(means, measure.Row{Ours: 1, Baseline: 1})
			}
			root := 1 / float64(len(works))
			means[i] = measure.Costs(w.row+suffixes[i], means[i].Ours*math.Pow(r.Ours, root), means[i].Baseline*math.Pow(r.Baseline, root))
		}
	}
	return append(means, rows...), nil
}

func (s *Suite) tileContest(ctx context.Context, w tileWork) ([]measure.Row, error) {
	var held []matrices.Tensor
	var tensors []tiled.Tensor
	for i, shape := range w.shapes {
		t := matrices.New[kernel.BF16](s.dev, matrices.Normal(uint64(i)), shape...)
		defer func() { _ = t.Free() }() // a fault has been reported by the check
		held, tensors = append(held, t), append(tensors, t.Tensor)
	}
	c := contest{name: w.row + w.part, work: w.flops / 1e12, rate: "TFLOP/s", batch: min(int(sampleFlops/w.flops), 500)}
	c.check = func(run func() error) error {
		if err := cmp.Or(held[0].Spoil(), run()); err != nil {
			return err
		}
		return held[0].Check(1+2*int(w.flops/2e10), func(row int) ([]float64, float64) { return w.answer(held, row) })
	}
	if w.cuBLAS == nil {
		python, err := s.python()
		if err != nil {
			return nil, err
		}
		c.elsewhere = python.sample(w.cuDNN, c.batch)
	} else {
		b, err := s.baselines()
		if err != nil {
			return nil, err
		}
		c.baseline = func() error { return failure(w.cuBLAS(b, held)) }
	}
	return s.race(ctx, c, s.throughEach(c.name, w.ours(tensors)))
}

// sampleFlops makes a sample of a large kernel last about 100 ms.
const sampleFlops = 7e13
