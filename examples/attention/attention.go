// Package attention computes the forward pass of scaled dot-product attention, softmax(Q·Kᵀ/√features)·V, without
// ever storing the scores. It is written with package tile, and kernel.go is all of its device code.
//
//	causal := attention.New[kernel.BF16](attention.Options{Causal: true})
//	err := causal.Launch(nil, out, q, k, v)
package attention

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/tile"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Element lists the floats of the tensors. The scores and sums are in float32.
type Element interface {
	kernel.Value
	kernel.F16 | kernel.BF16
}

// Options says which attention to compute.
type Options struct {
	_ struct{}

	// Causal hides from each query the keys after it. If there are more keys than queries, the queries are the last positions.
	Causal bool
	// Score changes a score after it has been scaled, and can be nil. Minus infinity hides the key. It is also
	// called for places past the ends of the sequences, whose results are dropped.
	Score func(k *kernel.Builder, score kernel.F32, at Place) kernel.F32
	// Compile has the options for the kernels.
	Compile nvptx.Options
}

// Place says which score it is.
type Place struct{ Batch, Head, Query, Key kernel.I32 }

// Attention has a kernel for each size of head, which is compiled when it is first needed.
type Attention struct {
	arch    target.Arch
	kernels map[variant]*tiled.Kernel
}

// The variants for Hopper and for other targets, where a thread has fewer registers and a block may have less shared memory.
var (
	onHopper  = map[int]variant{64: {64, 3, 128, 3}, 128: {128, 2, 128, 2}}
	elsewhere = map[int]variant{64: {64, 2, 64, 3}, 128: {128, 2, 64, 2}}
)

// New returns attention on tensors of V.
func New[V Element](options Options) *Attention {
	a := &Attention{options.Compile.Arch, map[variant]*tiled.Kernel{}}
	for _, v := range []variant{onHopper[64], onHopper[128], elsewhere[64], elsewhere[128]} {
		a.kernels[v] = tiled.New("attention", func(b *tile.Block, p args[V]) { body(b, p, options, v) })
		a.kernels[v].Options = options.Compile
	}
	return a
}

// Launch queues the attention in s, which can be nil or record a graph. out and q have the shape (batch, heads, queries, features),
// with 64 or 128 features. k and v have the shape (batch, shared heads, keys, features), and each of their heads serves
// an equal run of those of q. tiled.NewStrided gives any other order of the first three axes in memory.
func (a *Attention) Launch(s *device.Stream, out, q, k, v tiled.Tensor) (err error) {
	var dev *device.Device
	for i, t := range []tiled.Tensor{out, q, k, v} {
		if dev, err = t.Device(); err != nil {
			return fmt.Errorf("%s: %w", []string{"out", "q", "k", "v"}[i], err)
		}
	}
	queries, keys := q.Shape(), k.Shape()
	if len(queries) != 4 || len(keys) != 4 || !slices.Equal(out.Shape(), queries) || !slices.Equal(v.Shape(), keys) ||
		keys[0] != queries[0] || keys[1] == 0 || queries[1]%keys[1] != 0 || keys[3] != queries[3] {
		return fmt.Errorf("%w: the shapes of out %v, q %v, k %v and v %v do not agree; the first two are (batch, heads, queries, features), "+
			"and the others (batch, a divisor of heads, keys, features)", device.ErrArgument, out.Shape(), queries, keys, v.Shape())
	}
	variants := elsewhere
	if a.arch == target.SM90a || a.arch == 0 && target.SM90a.RunsOn(dev.Info().Chip) {
		variants = onHopper
	}
	chosen, ok := variants[queries[3]]
	if !ok {
		return fmt.Errorf("%w: a head has 64 or 128 features, not %d; pad it with zeros, and scale the scores", device.ErrArgument, queries[3])
	}
	rows := 64 * chosen.groups
	return a.kernels[chosen].Launch(s, queries[0]*queries[1]*((queries[2]+rows-1)/rows), out, q, k, v)
}
