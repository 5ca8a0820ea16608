// Package scale builds the kernel x *= a for any type of number. Its tests show how
// to pin the IR of a kernel with golden files and patterns.
//
//	go test ./examples/golden
//	go test ./examples/golden -update
package scale

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

type args[V kernel.Number[V]] struct {
	A V
	X kernel.Global[V]
}

// newModule returns a module with the kernel "scale", in which each thread of one
// block multiplies one element.
func newModule[V kernel.Number[V]]() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "scale", func(k *kernel.Builder, p args[V]) {
		i := k.ThreadX()
		p.X.Store(i, p.X.Load(i).Mul(p.A))
	})
	return m
}
