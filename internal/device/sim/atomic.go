package sim

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/device/sim/maths"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// atomic adds a step in which each lane in turn reads a value and writes what change makes of
// it. The step's results are the old value, and whether change agreed to write. One that only
// swaps can be the first write.
func (c *compiler) atomic(source ll.Access, operands []reg, swaps bool, change func(value, operands []uint64, global bool) bool) []reg {
	parts := c.parts(source.Type)
	a := c.accessOf(source, parts)
	failed := c.newAccess(atomicRead, a.space, int(a.size), int(a.align))
	a.updates, failed.scope = true, a.scope
	in := append(slices.Clone(c.value(source.Pointer)), operands...)
	return c.act(polling, len(parts)+1, in, func(w *warp, s *step) {
		if w.touchesGlobal(&w.regs[s.in[0]]) && w.needsTurn() {
			return
		}
		var first int
		if r := w.cluster.random; r != nil {
			first = r.IntN(warpSize)
		}
		words := w.numbers(len(parts) + len(operands))
		value, given := words[:len(parts)], words[len(parts):]
		order, flip := bits.RotateLeft32(uint32(w.lanes), -first), 0
		if w.launch.reversed {
			order, flip = bits.Reverse32(order), warpSize-1
		}
		if a.counts != nil {
			w.count(a, &w.regs[s.in[0]], w.lanes)
		}
		for i := range mask(order).lanes() {
			lane := ((i ^ flip) + first) % warpSize
			o, offset := w.locateLane(a, lane, w.regs[s.in[0]][lane])
			for k, r := range s.in[1:] {
				given[k] = w.stored(w.regs[r][lane], o, parts[0])
			}
			for k, p := range parts {
				value[k] = o.load(offset+p.offset, p.size)
				w.regs[s.out[k]][lane] = value[k]
			}
			stores := change(value, given, o.isGlobal())
			w.regs[s.out[len(parts)]][lane] = truth(stores)
			if o.pages != nil && stores {
				w.record(a, o, 1<<lane)
			} else if o.pages != nil {
				w.record(failed, o, 1<<lane)
			}
			for k, p := range parts {
				if stores && value[k] != w.regs[s.out[k]][lane] {
					o.store(offset+p.offset, p.size, value[k])
					w.cluster.changes++
				}
			}
			if swaps && o.state != nil {
				o.setState(offset, a.size, written)
			}
			w.afterAtomic(a, lane, location{o, offset}, stores)
		}
		w.poll(s, w.regs[s.in[0]][w.lanes.first()], w.regs[s.out[0]][w.lanes.first()])
		if r := w.cluster.random; r != nil && r.IntN(2) == 0 {
			w.budget = 0
			w.yield()
		}
	})
}

func (w *warp) afterAtomic(a *access, lane int, at location, stored bool) {
	if at.state != nil {
		w.checkWritten(at.object, lane, at.offset, int(a.size))
	}
	if at.pages != nil {
		if w.acquire(a, lane, at); stored {
			w.release(a, lane, at, true)
		}
	}
}

// update compiles an atomic operation by its name in LLVM.
func (c *compiler) update(a ll.Access, name string, x []reg) []reg {
	lane := ll.Scalar(a.Type)
	combine, flushes := integerUpdate(name, min(ll.Bits(lane), 64)), false
	if strings.HasPrefix(name, "f") {
		combine, flushes = floatUpdate(name, ll.FormatOf(lane)), ll.FormatOf(lane) == floatbits.Single && name[1] != 'm'
		if exact, f, probe := combine, ll.FormatOf(lane), c.machine.probe; probe.Jitter != 0 && name[1] != 'm' { // the order of a sum is open
			combine = func(x, y uint64) uint64 {
				sum := valueOf(f, exact(x, y))
				return nearest(f, probe.jittered(sum, maths.Step(f, sum)))
			}
		}
	}
	return c.atomic(a, x, name == "xchg", func(value, x []uint64, global bool) bool {
		for i := range value {
			if flushes && global { // as the hardware does
				value[i] = flushSingle(combine(flushSingle(value[i]), flushSingle(x[i])))
			} else {
				value[i] = combine(value[i], x[i])
			}
		}
		return true
	})[:len(x):len(x)]
}

func (c *compiler) compareAndSwap(a ll.Access, expected, desired []reg) []reg {
	return c.atomic(a, slices.Concat(expected, desired), c.retries, func(value, both []uint64, _ bool) bool {
		equal := slices.Equal(value, both[:len(value)])
		copy(value, both[len(value):])
		return equal
	})
}

// floatUpdate is integerUpdate for floats.
func floatUpdate(name string, f ll.Format) func(old, x uint64) uint64 {
	op := floatOp(map[string]ll.BinaryOp{"fadd": ll.FAdd, "fsub": ll.FSub}[name])
	if name[1] == 'm' {
		op = extremum(name[1:])
	}
	return func(x, y uint64) uint64 { return nearest(f, op(valueOf(f, x), valueOf(f, y))) }
}

// integerUpdate returns an operation of atomics and reductions on integers of n bits.
func integerUpdate(name string, n int) func(old, x uint64) uint64 {
	pick := func(first bool, x, y uint64) uint64 { return y ^ (x^y)&-truth(first) }
	return map[string]func(old, x uint64) uint64{
		"xchg": func(_, x uint64) uint64 { return x },
		"add":  func(old, x uint64) uint64 { return (old + x) & ones(n) },
		"sub":  func(old, x uint64) uint64 { return (old - x) & ones(n) },
		"and":  func(old, x uint64) uint64 { return old & x },
		"nand": func(old, x uint64) uint64 { return old&x ^ ones(n) },
		"or":   func(old, x uint64) uint64 { return old | x },
		"xor":  func(old, x uint64) uint64 { return old ^ x },
		"min":  func(old, x uint64) uint64 { return pick(signed(old, n) < signed(x, n), old, x) },
		"max":  func(old, x uint64) uint64 { return pick(signed(old, n) > signed(x, n), old, x) },
		"umin": func(old, x uint64) uint64 { return min(old, x) },
		"umax": func(old, x uint64) uint64 { return max(old, x) },

		"uinc_wrap": func(old, x uint64) uint64 { return pick(old >= x, 0, old+1) },
		"udec_wrap": func(old, x uint64) uint64 { return pick(old == 0 || old > x, x, old-1) },
		"usub_cond": func(old, x uint64) uint64 { return pick(old >= x, old-x, old) },
		"usub_sat":  func(old, x uint64) uint64 { return old - min(old, x) },
	}[name]
}

// atomicIntrinsic compiles atomic.load.add.f32, atomic.max.gen.i.cta and their kin.
func (c *compiler) atomicIntrinsic(call *call) []reg {
	a := ll.Access{Pointer: call.operands[0], Type: call.result, Writes: true, Ordering: enum.AtomicOrderingMonotonic, Scope: ll.ScopeDevice}
	name := call.parts[1]
	if name == "load" {
		name = call.parts[2]
	} else if call.parts[len(call.parts)-1] == "cta" {
		a.Scope = ll.ScopeBlock
	}
	switch {
	case name == "cas":
		return c.compareAndSwap(a, call.args[1], call.args[2])[:len(call.args[1])]
	case ll.IsFloat(a.Type):
		name = "fadd"
	case name == "inc" || name == "dec":
		name = "u" + name + "_wrap"
	case name == "exch":
		name = "xchg"
	}
	return c.update(a, name, call.args[1])
}

func (c *compiler) fence(ordering enum.AtomicOrdering, s scope) {
	c.act(quiet, 0, nil, func(w *warp, _ *step) { w.fence(ordering, s) })
}

func (c *compiler) fenceIntrinsic(call *call) []reg {
	s, ok := map[string]scope{"membar.cta": blockScope, "membar.gl": deviceScope, "membar.sys": deviceScope, "fence.sc.cluster": clusterScope}[call.name]
	if !ok {
		return c.asPTX(call)
	}
	c.fence(enum.AtomicOrderingSequentiallyConsistent, s)
	return nil
}
