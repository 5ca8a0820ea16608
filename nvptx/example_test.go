package nvptx_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// This needs llc or libNVVM, but no GPU. The PTX that it prints depends on which of them is installed.
func ExampleCompile() {
	m := ir.NewModule()
	m.NewKernel("answer", ir.Param{Name: "out", Type: ir.Pointer(ir.I32, addrspace.Global)}).Define(func(b *ir.Builder) {
		b.Store(b.Param(0), ir.Int(ir.I32, 42))
	})
	program, err := nvptx.Compile(context.Background(), m, nvptx.Options{Arch: target.SM80})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(program.PTX)
}

// This prints the offset, name and type of each of a kernel's parameters.
func ExampleDescribe() {
	m := ir.NewModule()
	m.NewKernel("fill", ir.Param{Name: "n", Type: ir.I32}, ir.Param{Name: "out", Type: ir.Pointer(ir.F32, addrspace.Global)}).
		Define(func(*ir.Builder) {})
	host, err := nvptx.Describe(m)
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range host.Kernels[0].Params {
		fmt.Println(p.Offset, p.Name, p.Type.Name)
	}
	// Output:
	// 0 n i32
	// 8 out float addrspace(1)*
}
