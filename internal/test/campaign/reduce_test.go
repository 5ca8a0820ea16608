package campaign

import (
	"flag"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/compare"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/test/randkernel"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

var reduce = flag.String("reduce", "", "SEED,BUILD of a kernel that differs: print a small module that does too")

func TestReduce(t *testing.T) {
	seed, build, _ := strings.Cut(*reduce, ",")
	if seed == "" {
		return
	}
	var k *randkernel.Kernel
	m, own := ir.NewModule(), must.Get(strconv.ParseUint(seed, 10, 64))
	for i := range uint64(kernelsPerRound) { // the rest of the round can matter
		if added := randkernel.Add(m, own-own%kernelsPerRound+i); added.Seed == own {
			k = added
		}
	}
	c := compare.Case{Module: m, Kernel: k.Name, Config: device.Config{Grid: k.Grid, Block: k.Block, Shared: k.Shared}, Compile: optionsOf(t, build)}
	c.Bind = func(dev *device.Device, _ *nvptx.Kernel) (args []any, buffers []compare.Buffer, err error) {
		const word = 8
		for i, cells := range [][]randkernel.Cell{k.Input, k.Output} {
			memory := must.Get(device.Upload(dev, unsafe.Slice((*driver.Untyped)(unsafe.Pointer(&cells[0])), 2*word*len(cells))))
			args = append(args, memory)
			buffers = append(buffers, compare.Buffer{Name: []string{"in", "out"}[i], Memory: memory, Stride: word, Fields: []compare.Field{{Size: word}}})
		}
		return args, buffers, nil
	}
	var results []compare.Result
	must.Succeed(t, c.Run(t.Context(), func(r compare.Result) { results = append(results, r) }))
	if results[0].Difference == "" {
		t.Fatal(results[0])
	}
	fmt.Printf("%v\n%s", results[0], must.Get(c.Reduce(t.Context(), results)))
}
