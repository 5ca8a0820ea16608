package randgo

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Run launches the given threads of p from a module that holds it, and returns the output of each.
func (p *Program) Run(dev *device.Device, m *device.Module, threads ...int) (outputs [][]uint64, err error) {
	k, err := m.Kernel("Run")
	if err != nil {
		return nil, err
	}
	var input []uint64
	for _, t := range threads {
		input = append(input, p.Input[t][:]...)
	}
	described, _ := m.Program().Kernel("Run")
	in, errIn := device.Upload(dev, input)
	out, errOut := device.Alloc[uint64](dev, len(threads)*p.Columns)
	work, errWork := device.Alloc[driver.Untyped](dev, len(threads)*workLen*described.Params[2].Stride)
	defer func() { err = cmp.Or(err, in.Free(), out.Free(), work.Free()) }()
	if err := cmp.Or(errIn, errOut, errWork); err != nil {
		return nil, err
	}
	if err := k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: len(threads)}}, in, out, work); err != nil {
		return nil, err
	}
	all, err := out.Download()
	for ; len(all) > 0; all = all[p.Columns:] {
		outputs = append(outputs, all[:p.Columns])
	}
	return outputs, err
}

// Check runs the threads that do not panic in Go, all at once, and returns an error
// that names the first lines whose values differ.
func (p *Program) Check(dev *device.Device, m *device.Module, want []Outcome) error {
	var threads []int
	for t, o := range want {
		if o.Output != nil {
			threads = append(threads, t)
		}
	}
	if len(threads) == 0 {
		return nil
	}
	got, err := p.Run(dev, m, threads...)
	if err != nil {
		return errors.WithMessagef(err, "seed %d", p.Seed)
	}
	const shown = 4
	var lines []string
	for column := range p.Columns {
		for i, t := range threads {
			if x, y := got[i][column], want[t].Output[column]; x != y {
				n := p.lineOf(column)
				lines = append(lines, fmt.Sprintf("%s:%d: thread %d has %#x, want %#x: %.300s", FileName, n, t, x, y, p.Line(n)))
				break
			}
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return errors.Errorf("seed %d: %d of %d columns differ:\n%s", p.Seed, len(lines), p.Columns, strings.Join(lines[:min(len(lines), shown)], "\n"))
}
