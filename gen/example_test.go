package gen_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

type scaleArgs struct {
	N kernel.I64
	A kernel.F32
	X kernel.Global[kernel.F32]
}

func scaleModule() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "scale", func(k *kernel.Builder, p scaleArgs) {
		for i := range k.GridStride(p.N) {
			p.X.Store(i, p.X.Load(i).Mul(p.A))
		}
	})
	return m
}

// This is the main function of a program that go generate runs. The file declares
// LoadVector, whose result has the method
//
//	LaunchScale(config device.Config, n int64, a float32, x *device.Buffer[float32]) error
func ExampleWrite() {
	if err := gen.Write(context.Background(), "vector_gen.go", scaleModule(), gen.Options{}); err != nil {
		log.Fatal(err)
	}
}

// A test can call Check on any machine, since it needs no back end.
func ExampleCheck() {
	err := gen.Check("vector_gen.go", scaleModule(), gen.Options{Package: "vector"})
	fmt.Println(errors.Is(err, gen.ErrStale))
	fmt.Println(err)
	// Output:
	// true
	// vector_gen.go does not exist
	//   hint: run "go generate ."
}
