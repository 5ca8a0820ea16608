package randkernel

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
)

// Run launches the kernel from a module that holds it, and returns its output.
func (k *Kernel) Run(dev *device.Device, m *device.Module) (output []Cell, err error) {
	entry, err := m.Kernel(k.Name)
	if err != nil {
		return nil, err
	}
	var buffers [2]*device.Buffer[Cell]
	for i, cells := range [][]Cell{k.Input, k.Output} {
		if buffers[i], err = device.Upload(dev, cells); err != nil {
			return nil, err
		}
		defer func() {
			if freeErr := buffers[i].Free(); err == nil {
				err = freeErr
			}
		}()
	}
	if err := entry.Launch(device.Config{Grid: k.Grid, Block: k.Block, Shared: k.Shared}, buffers[0], buffers[1]); err != nil {
		return nil, err
	}
	return buffers[1].Download()
}

// Digest returns a checksum of an output.
func Digest(output []Cell) uint32 {
	data := make([]byte, 0, cellSize*len(output))
	for _, c := range output {
		data = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(data, c[0]), c[1])
	}
	return crc32.ChecksumIEEE(data)
}

// Compare returns an error about the first values that differ between two outputs.
func (k *Kernel) Compare(got, want []Cell) error {
	const shown = 3
	var lines []string
	threads := k.Threads()
	// Memory comes first in the output, but is written last.
	for i := range k.Columns {
		column := (i + regionSize/cellSize) % len(k.Columns)
		var differing []int
		for thread := range threads {
			if at := column*threads + thread; got[at] != want[at] {
				differing = append(differing, thread)
			}
		}
		if len(differing) == 0 {
			continue
		}
		c, thread := k.Columns[column], differing[0]
		line := fmt.Sprintf("c%d, %v %s, in %d threads; in thread %d it is %#x, want %#x",
			column, c.Type, c.Operation, len(differing), thread, got[column*threads+thread].big(), want[column*threads+thread].big())
		for _, operand := range c.Operands {
			line += fmt.Sprintf("; c%d is %#x", operand, want[operand*threads+thread].big())
		}
		lines = append(lines, line)
	}
	if len(lines) == 0 {
		return nil
	}
	return errors.Errorf("seed %d: %d columns differ:\n%s", k.Seed, len(lines), strings.Join(lines[:min(len(lines), shown)], "\n"))
}
