package compare

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	engine "github.com/gonvvm/gonvvm/internal/device/sim"
	"github.com/gonvvm/gonvvm/ir"
)

// Buffer is an argument in device memory.
type Buffer struct {
	Name   string
	Memory *device.Buffer[driver.Untyped]
	// Stride is the size of an element, and Fields are the numbers in one. Padding is not compared.
	Stride int
	Fields []Field

	data []driver.Untyped
}

// Field is a number of up to 8 bytes.
type Field struct {
	Path         string // such as ".X", or empty
	Offset, Size int
	Format       floatbits.Format // of a float
	Signed       bool
}

func (b *Buffer) word(at, size int) (x uint64) {
	for i, part := range b.data[at:][:size] {
		x |= uint64(part) << (8 * i)
	}
	return x
}

func (f *Field) text(x uint64) string {
	switch {
	case f.Format.Fraction > 0:
		return fmt.Sprintf("%s (%#x)", strconv.FormatFloat(f.Format.Value(x), 'g', -1, max(8*f.Size, 32)), x)
	case f.Signed:
		return fmt.Sprint(int64(x<<(64-8*f.Size)) >> (64 - 8*f.Size))
	}
	return fmt.Sprint(x)
}

// reference is what the IR gives.
type reference struct {
	*Case
	want []Buffer
	// variants are what it gives with its inexact results moved by their stated errors, and in other
	// schedules. They are found when they are first needed.
	variants [][]Buffer
}

func (c *Case) newReference(ctx context.Context, probe *engine.Probe) (*reference, error) {
	want, err := c.simulate(ctx, c.Sim, probe)
	return &reference{Case: c, want: want}, err
}

func (c *Case) simulate(ctx context.Context, options sim.Options, probe *engine.Probe) ([]Buffer, error) {
	options.Arch, options.Stdout = c.Compile.Arch, io.Discard
	dev, err := sim.Open(engine.WithProbe(ctx, probe), options)
	if err != nil {
		return nil, err
	}
	defer dev.Close()
	m, err := dev.Compile(ctx, c.Module, c.Compile)
	if err != nil {
		return nil, err
	}
	return c.launch(m)
}

func (ref *reference) findVariants(ctx context.Context) {
	const count = 6
	options := ref.Sim
	options.NoRaceChecks, ref.variants = true, [][]Buffer{}
	for i := range uint64(count) {
		options.Seed = i / 2 * i
		if got, err := ref.simulate(ctx, options, &engine.Probe{Jitter: engine.Up + i, Reversed: i == 1}); err == nil {
			ref.variants = append(ref.variants, got)
		}
	}
}

// excuses reports whether a number in a buffer may be got in place of what the IR gives. A float may be off by
// some times as much as in any variant. An integer that varies at all may be anything.
func (ref *reference) excuses(ctx context.Context, buffer, at int, f *Field, got uint64) bool {
	const margin = 4
	want := ref.want[buffer].word(at, f.Size)
	if f.Format.Fraction > 0 && math.IsNaN(f.Format.Value(got)) && math.IsNaN(f.Format.Value(want)) {
		return true
	}
	if ref.variants == nil {
		ref.findVariants(ctx)
	}
	for _, variant := range ref.variants {
		other := variant[buffer].word(at, f.Size)
		if other == want {
			continue
		}
		if f.Format.Fraction == 0 || other == got {
			return true
		}
		x := f.Format.Value(want)
		if spread := math.Abs(f.Format.Value(other) - x); math.Abs(f.Format.Value(got)-x) <= margin*spread || math.IsNaN(spread) && !math.IsNaN(x) {
			return true
		}
	}
	return false
}

// firstDifference describes the first number that differs, or returns "".
func (ref *reference) firstDifference(ctx context.Context, got []Buffer) string {
	allocated := 0
	for i := range got {
		b, want := &got[i], &ref.want[i]
		if allocated += min(len(b.data), 1); slices.Equal(b.data, want.data) {
			continue
		}
		for element := range len(b.data) / b.Stride {
			for _, f := range b.Fields {
				at := element*b.Stride + f.Offset
				if x, y := b.word(at, f.Size), want.word(at, f.Size); x != y && !ref.excuses(ctx, i, at, &f, x) {
					return fmt.Sprintf("%s[%d]%s is %s, but the IR %s", b.Name, element, f.Path, f.text(x), ref.origin(ctx, allocated, at, f.text(y)))
				}
			}
		}
	}
	return ""
}

// origin says how the IR has come by a value in the buffer that was allocated as the given one.
func (ref *reference) origin(ctx context.Context, buffer, offset int, value string) string {
	probe, options := &engine.Probe{Buffer: buffer, Offset: offset}, ref.Sim
	options.NoRaceChecks = false
	if _, err := ref.simulate(ctx, options, probe); probe.Writer != (ir.Pos{}) {
		return fmt.Sprintf("stores %s at %v", value, probe.Writer)
	} else if err == nil {
		return "leaves it as " + value
	}
	return "gives " + value
}
