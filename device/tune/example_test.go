package tune_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/device/tune"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Three variants of a kernel fill a buffer. Two of them fail, so the third wins on any device.
func ExampleBest() {
	const n = 1024
	ctx := context.Background()
	dev, err := auto.Open(ctx)
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()
	out, err := device.Alloc[float32](dev, n)
	if err != nil {
		log.Fatal(err)
	}

	best, err := tune.Best(ctx, dev, tune.Job[int]{
		Name:     fmt.Sprint("fill ", n),
		Variants: []int{3, 4, 2048}, // elements for each thread; only 4 divides n
		Define: func(each int, m *ir.Module) {
			kernel.Define(m, "fill", func(k *kernel.Builder, p struct{ Out kernel.Global[kernel.F32] }) {
				for i := range int32(each) {
					p.Out.Store(k.BlockDimX().Mul(k.I32(i)).Add(k.ThreadX()), k.F32(1))
				}
			})
		},
		Launch: func(each int, mod *device.Module) error {
			k, err := mod.Kernel("fill")
			if err != nil {
				return err
			}
			return k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: n / each}}, out)
		},
		Check: func(run func() error) error {
			got := make([]float32, n)
			if err := cmp.Or(out.Clear(), run(), out.CopyTo(got)); err != nil {
				return err
			}
			if slices.Contains(got, 0) {
				return errors.New("an element was left out")
			}
			return nil
		},
	}, tune.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the winner is", best.Variant)
	// Output: the winner is 4
}
