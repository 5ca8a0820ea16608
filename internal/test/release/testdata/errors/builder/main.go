// Command builder prints what package kernel says of two slips.
package main

import (
	"context"
	"fmt"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

type args struct {
	N kernel.I32
	X kernel.Global[kernel.I32]
}

func assigned(k *kernel.Builder, p args) {
	sum := k.I32(0)
	for i := range kernel.Range(k, k.I32(0), p.N) {
		sum = sum.Add(p.X.Load(i))
	}
	p.X.Store(k.ThreadX(), sum)
}

func dropped(k *kernel.Builder, p args) {
	sum := k.ThreadX()
	sum.Add(p.N)
	p.X.Store(k.ThreadX(), sum)
}

func main() {
	for _, body := range []func(*kernel.Builder, args){assigned, dropped} {
		m := ir.NewModule()
		kernel.Define(m, "sum", body)
		_, err := nvptx.Compile(context.Background(), m, nvptx.Options{})
		fmt.Println(err)
	}
}
