package sim

import (
	"context"
	"math"

	"github.com/gonvvm/gonvvm/internal/device/sim/maths"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// A Probe has a machine run a launch as a comparison with other devices needs it.
type Probe struct {
	// Jitter moves each inexact result by its stated error: Up, Down, or for a larger number either way.
	Jitter uint64
	// Reversed runs blocks, warps and lanes in the opposite order.
	Reversed bool
	// Lowered lets atomics race. Once it is lowered, one of 8 or 16 bits touches its neighbours.
	Lowered bool
	// Writer is set to the place that last wrote the byte at Offset of the host's buffer with the number
	// Buffer, counted from 1 in the order of allocation. That needs the race checks.
	Buffer, Offset int
	Writer         ir.Pos
}

// The directions of jitter.
const (
	Up = iota + 1
	Down
)

type probeKey struct{}

// WithProbe returns a context that gives the probe to a machine which is made with it.
func WithProbe(ctx context.Context, p *Probe) context.Context {
	return context.WithValue(ctx, probeKey{}, p)
}

// excused reports whether the probe allows a race between two accesses.
func (w *warp) excused(a *access, earlier stamp) bool {
	return w.launch.probe.Lowered && (a.atomic() || w.launch.kernel.program.sites[earlier.who>>threadBits].atomic())
}

// jittered returns x, moved by so much.
func (p *Probe) jittered(x, by float64) float64 {
	if p.Jitter == 0 || math.IsInf(x, 0) || math.IsNaN(by) {
		return x
	}
	if p.Jitter == Down || p.Jitter > Down && (math.Float64bits(x)>>20+p.Jitter<<40)*0x9e3779b97f4a7c15>>63 == 1 {
		return x - by
	}
	return x + by
}

// inexact gives the results of f the error that is stated for a name. Each holds so many floats of one format.
func (c *compiler) inexact(name string, format ll.Format, lanes int, f maths.Func) maths.Func {
	probe := c.machine.probe
	if probe.Jitter == 0 || format.Fraction == 0 {
		return f
	}
	bound, bits := maths.ErrorOf(name, format), 1+format.Exponent+format.Fraction
	if bound == nil {
		return f
	}
	return func(out, in []uint64) {
		f(out, in)
		for i := range len(out) * lanes {
			word, shift := &out[i/lanes], i%lanes*bits
			x := valueOf(format, *word>>shift&ones(bits))
			*word = *word&^(ones(bits)<<shift) | nearest(format, probe.jittered(x, bound(in, x)))<<shift
		}
	}
}

// loosened returns the result of an operation that a back end may fuse, regroup or approximate if it is allowed to.
func (c *compiler) loosened(allowed bool, f ll.Format, x reg) reg {
	if !allowed && !c.contract || c.machine.probe.Jitter == 0 {
		return x
	}
	return c.computeWords(1, []reg{x}, c.inexact("div.approx", f, 1, func(out, in []uint64) { out[0] = in[0] }))[0]
}

// findWriter answers the probe, before the launch forgets its accesses.
func (l *launch) findWriter() {
	p, number := l.probe, 0
	for i := 0; number < p.Buffer && i < len(l.objects); i++ {
		o := l.objects[i]
		if o == nil || o.name != "" || o.whole != nil {
			continue
		}
		if number++; number < p.Buffer || o.pages == nil || o.pages[p.Offset/pageSize].Load() == nil {
			continue
		}
		page := o.pages[p.Offset/pageSize].Load()
		if s := page.first(p.Offset%pageSize, atomicWrite, plainWrite); s.who != 0 {
			p.Writer = l.siteOf(l.kernel.threadOf(s, l.blocks)).Pos
		}
	}
}
