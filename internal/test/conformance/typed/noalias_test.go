package typed

import (
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type exchangeArgs struct {
	In   kernel.In[kernel.U32]     `gonvvm:"noalias"`
	Data kernel.Global[kernel.U32] `gonvvm:"noalias"`
}

// exchange has neighbours trade values through Data. To one thread alone, the first store is dead.
func exchange(sync func(k *kernel.Builder)) *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "exchange", func(k *kernel.Builder, p exchangeArgs) {
		t := k.ThreadX().I64()
		p.Data.Store(t, p.In.Load(t))
		sync(k)
		next := p.Data.Load(t.Add(k.I64(1)))
		sync(k)
		p.Data.Store(t, next)
	})
	return m
}

func syncWarp(k *kernel.Builder) { k.SyncWarp() }

func TestNoAliasLeavesRoomForOtherThreads(t *testing.T) {
	t.Parallel()
	const n = 32
	in := random(n, anyBits)
	words := make([]uint32, n+1)
	for i, x := range in {
		words[i] = uint32(x) | 1
	}
	for name, sync := range map[string]func(*kernel.Builder){"barrier": (*kernel.Builder).Barrier, "warp": syncWarp} {
		t.Run(name, func(t *testing.T) {
			run(t, anywhere, exchange(sync), func(t *testing.T, g *gputest.GPU) {
				data := gputest.Upload(g, make([]uint32, n+1))
				g.Launch("exchange", gputest.Shape(1, n), gputest.Upload(g, words), data)
				same(t, "the exchange", gputest.Download(g, data), func(i int) uint32 { return words[min(i+1, n)] })
			})
		})
	}
}

func TestNoAliasStoresReachThePTX(t *testing.T) {
	t.Parallel()
	for name, sync := range map[string]func(*kernel.Builder){
		"barrier": (*kernel.Builder).Barrier,
		"warp":    syncWarp,
		"fence":   func(k *kernel.Builder) { k.Fence(ir.SeqCst, ir.DeviceScope) },
	} {
		m := exchange(sync)
		for _, tc := range testenv.Toolchains(t) {
			ptx := gputest.Compile(t, m, tc.Name, target.SM80).PTX
			if strings.Count(ptx, "st.global") != 2 || strings.Count(ptx, "ld.global.nc") != 1 {
				t.Errorf("%s, %s: want two stores and one load through the read-only cache:\n%s", tc.Name, name, ptx)
			}
		}
	}
}
