package gosrc_test

import (
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

// Plain Go that leads a back end astray, unless lowering steps in.
const misleading = `package k

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func overlap(out []int32) {
	if gpu.ThreadX() == 0 {
		*(*[32]int32)(out[out[1]:]) = *(*[32]int32)(out)
	}
}

//gonvvm:kernel
func narrow(out []int32) {
	if c := gpu.Shared[uint16](); gpu.ThreadX() == 0 {
		*c = 5
		gpu.AtomicAdd(c, 1)
		out[0] = int32(*c)
	}
}

//gonvvm:kernel
func shift(out []int32) {
	t := gpu.ThreadX()
	count := uint64(out[t]&1)<<32 + 4
	out[t] = int32(uint64(out[t])<<count) + out[t]<<count
}

//gonvvm:kernel
func choose(out []int32) {
	t := gpu.ThreadX()
	a, b, c, d, e := gpu.Shared[[32]int32](), gpu.Shared[[32]int32](), gpu.Shared[[32]int32](), gpu.Shared[[32]int32](), gpu.Shared[[32]int32]()
	a[t], b[t], c[t], d[t], e[t] = 0, 1, 2, 3, 4
	gpu.Barrier()
	p := e
	switch out[t] {
	case 0:
		p = a
	case 1:
		p = b
	case 2:
		p = c
	case 3:
		p = d
	}
	out[t] = p[31-t]
}
`

func TestGoThatMisleadsBackEnds(t *testing.T) {
	t.Parallel()
	start := make([]int32, 64)
	for i := range start {
		start[i] = int32(i)
	}
	each := func(f func(x int32) int32) func([]int32) {
		return func(out []int32) {
			for i, x := range out[:32] {
				out[i] = f(x)
			}
		}
	}
	gputest.Run(t, must(gosrc.Text("k.go", misleading, gosrc.Options{})), func(t *testing.T, g *gputest.GPU) {
		for name, inGo := range map[string]func(out []int32){
			"overlap": func(out []int32) { copy(out[1:], out[:32]) },
			"narrow":  func(out []int32) { out[0] = 6 },
			"shift":   each(func(x int32) int32 { return 2 * (x << (uint64(x&1)<<32 + 4)) }),
			"choose":  each(func(x int32) int32 { return min(x, 4) }),
		} {
			want, out := slices.Clone(start), gputest.Upload(g, start)
			inGo(want)
			g.Launch(name, gputest.Shape(1, 32), out)
			if got := gputest.Download(g, out); !slices.Equal(got, want) {
				t.Errorf("%s leaves %v, want %v", name, got, want)
			}
		}
	})
}
