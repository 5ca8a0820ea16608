package compare_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/compare"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel"
)

// exampleT stands for the *testing.T of a test, and prints its failures.
type exampleT struct{ testing.TB }

func (exampleT) Context() context.Context       { return context.Background() }
func (exampleT) Helper()                        {}
func (exampleT) Logf(string, ...any)            {}
func (exampleT) Skipf(string, ...any)           {}
func (exampleT) Errorf(format string, a ...any) { fmt.Printf(format+"\n", a...) }

// The slice stands for the kernel's buffer. Check is silent, since every back end agrees with the IR.
func ExampleCheck() {
	var t exampleT
	m := ir.NewModule()
	kernel.Define(m, "squares", func(k *kernel.Builder, p struct{ X kernel.Global[kernel.F32] }) {
		x := p.X.Load(k.ThreadX())
		p.X.Store(k.ThreadX(), x.Mul(x))
	})
	config := device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 3}}
	compare.Check(t, m, "squares", config, []float32{1, 2, 3})
	// Output:
}

// If the kernel itself is at fault, the test fails before any back end is tried.
func ExampleCheck_fault() {
	var t exampleT
	m, err := parse.Text("last.ll", `define ptx_kernel void @last(ptr %x) {
  %p = getelementptr float, ptr %x, i32 3
  store float 1.0, ptr %p
  ret void
}`)
	if err != nil {
		log.Fatal(err)
	}
	config := device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 1}}
	compare.Check(t, m, "last", config, []float32{1, 2, 3})
	// Output:
	// compare: last.ll:3:3: error: in kernel last, thread (0,0,0) of block (0,0,0) writes 4 bytes at offset 12 of buffer x, which has 12 bytes [out-of-bounds]
	// 	hint: guard the index, or make the memory larger
}
