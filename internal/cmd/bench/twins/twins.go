// Package twins has three kernels twice, in Go source and with package kernel, to compare
// their speed. The two of a pair have the same name and take the same arguments.
package twins

import (
	_ "embed" // for the source

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/twins/plain"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

//go:embed plain/plain.go
var source string

// AddSource adds the three kernels to m from Go source.
func AddSource(m *ir.Module, opts gosrc.Options) error {
	return gosrc.Add(m, opts, gosrc.Source{Name: "plain.go", Text: source})
}

// AddBuilt adds the three kernels to m with package kernel.
func AddBuilt(m *ir.Module) {
	kernel.Define(m, "Saxpy", saxpy)
	kernel.Define(m, "Sum", sum)
	kernel.Define(m, "Matmul", matmul)
}

// Launch is one run of a kernel. Its arguments are the scalars, and then buffers of
// float32 with the given lengths. The last buffer gets the result.
type Launch struct {
	Kernel  string
	Config  device.Config
	Scalars []any
	Buffers []int
}

// Saxpy is the launch for n elements, with a factor of 2.
func Saxpy(n int) Launch {
	return Launch{"Saxpy", line((n + plain.Threads - 1) / plain.Threads), []any{int32(n), float32(2)}, []int{n, n}}
}

// Sum is the launch for n elements, which leaves one sum for each block.
func Sum(n, blocks int) Launch { return Launch{"Sum", line(blocks), []any{int64(n)}, []int{n, blocks}} }

// Matmul is the launch for matrices of n by n, where n is a multiple of 16.
func Matmul(n int) Launch {
	tiles := n / plain.Tile
	config := device.Config{Grid: device.Dim{X: tiles, Y: tiles}, Block: device.Dim{X: plain.Tile, Y: plain.Tile}}
	return Launch{"Matmul", config, []any{int32(n)}, []int{n * n, n * n, n * n}}
}

func line(blocks int) device.Config {
	return device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: plain.Threads}}
}
