package algo_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/algo"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/kernel"
)

func Example() {
	dev := check(auto.Open(context.Background()))
	defer dev.Close()
	x := check(device.Upload(dev, []float32{3, -1, 4, -1, 5}))

	fmt.Println(check(algo.Sum(x)))

	if err := algo.Sort(nil, x, x, algo.Descending); err != nil {
		log.Fatal(err)
	}
	fmt.Println(check(x.Download()))

	above := algo.WhereWith[float32](func(_ *kernel.Builder, x, limit kernel.F32) kernel.Bool { return x.Gt(limit) })
	fmt.Println(check(check(algo.Filter(x, above.With(3.5))).Download()))
	// Output:
	// 10
	// [5 4 3 -1 -1]
	// [5 4]
}

// An operator on structs finds the greatest element and where it first stands.
func ExampleNewOp() {
	type entry struct{ Value, Index int32 }
	type onDevice struct {
		kernel.Struct
		Value, Index kernel.I32
	}
	greatest := algo.NewOp(entry{0, -1}, func(_ *kernel.Builder, left, right onDevice) onDevice {
		return kernel.Select(right.Value.Gt(left.Value), right, left)
	})

	dev := check(auto.Open(context.Background()))
	defer dev.Close()
	x, best := check(device.Upload(dev, []entry{{2, 0}, {7, 1}, {7, 2}})), check(device.Alloc[entry](dev, 1))
	if err := algo.Reduce(nil, best, x, greatest); err != nil {
		log.Fatal(err)
	}
	fmt.Println(check(best.Download()))
	// Output: [{7 1}]
}

func check[T any](x T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return x
}
