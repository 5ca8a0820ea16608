package attention_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
	"github.com/gonvvm/gonvvm/device/tiled"
	"github.com/gonvvm/gonvvm/examples/attention"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/minifloat"
)

// With equal scores, each query gets the mean of the values up to its own.
func Example() {
	dev, err := auto.Open(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	defer dev.Close()

	const length, features = 3, 64
	var values []minifloat.BFloat16
	for _, x := range []float64{2, 4, 12} {
		values = append(values, slices.Repeat([]minifloat.BFloat16{minifloat.From[minifloat.BFloat16](x)}, features)...)
	}
	v, errV := device.Upload(dev, values)
	zeros, errZeros := device.Alloc[minifloat.BFloat16](dev, len(values))
	out, errOut := device.Alloc[minifloat.BFloat16](dev, len(values))
	head := func(b *device.Buffer[minifloat.BFloat16]) tiled.Tensor {
		return tiled.NewTensor(b, 1, 1, length, features)
	}

	causal := attention.New[kernel.BF16](attention.Options{Causal: true})
	err = causal.Launch(nil, head(out), head(zeros), head(zeros), head(v))
	got, errGot := out.Download()
	if err := cmp.Or(errV, errZeros, errOut, err, errGot); err != nil {
		log.Fatal(err)
	}
	fmt.Println(got[0], got[features], got[2*features])
	// Output: 2 3 6
}
