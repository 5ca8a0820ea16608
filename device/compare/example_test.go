package compare_test

import (
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/compare"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

func Example() {
	m := ir.NewModule()
	kernel.Define(m, "sines", func(k *kernel.Builder, p struct{ X kernel.Global[kernel.F32] }) {
		p.X.Store(k.ThreadX(), p.X.Load(k.ThreadX()).Sin())
	})
	test := func(t *testing.T) {
		compare.Check(t, m, "sines", device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 3}}, []float32{1, 2, 3})
	}
	fmt.Printf("%T\n", test)
	// Output: func(*testing.T)
}
