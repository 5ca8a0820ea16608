package sim

import (
	"encoding/binary"
	"fmt"
	"path"
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
)

// A failed check ends its launch at once. In IR its operands and callers are at hand. In PTX they come
// from the record that the code writes for the GPU's runtime, after which it is told to trap.

// watch gives PTX that has a table of checks the state to report to.
func (p *Program) watch() error {
	address, ok := p.variables[checks.Symbol]
	if !ok {
		return nil
	}
	m := p.machine
	variable := m.objects[regionOf(address)].data
	table, err := checks.ReadTable(variable)
	if err != nil {
		return err
	}
	p.state = &object{name: "the state of the checks", space: addrspace.Global, size: checks.StateSize + checks.Slots*checks.RecordSize}
	if address, err = m.allocate(p.state); err != nil {
		return err
	}
	p.table, p.allocated = table, append(p.allocated, address)
	copy(variable, checks.Header(address, 0))
	binary.LittleEndian.PutUint64(p.state.data[checks.RecordsAt:], address+checks.StateSize)
	binary.LittleEndian.PutUint32(p.state.data[checks.ModeAt:], checks.MustTrap)
	return nil
}

// forgetFailures comes before each launch.
func (p *Program) forgetFailures() {
	if p.state != nil {
		clear(p.state.data[:checks.RecordsAt])
		clear(p.state.data[checks.StateSize:])
	}
}

// assertFail compiles a call of __assertfail.
func (c *compiler) assertFail(call *call) []reg {
	in, text := call.flatArgs(), c.newAccess(plainRead, addrspace.Generic, 1, 1)
	known := c.failures[c.at]
	if known != nil {
		for _, x := range known.Operands {
			in = append(in, c.value(x)...)
		}
	}
	return c.inTurn(0, in, func(w *warp, lane int, _, in []uint64) {
		p, at := w.launch.kernel.program, w.launch.siteOf(w.thread(lane, w.step()))
		f := &checks.Failure{
			Message: w.text(text, lane, in[0], -1), Block: [3]int{at.Block.X, at.Block.Y, at.Block.Z}, Thread: [3]int{at.Thread.X, at.Thread.Y, at.Thread.Z},
			Frames: []checks.Frame{{Function: w.text(text, lane, in[3], -1), File: w.text(text, lane, in[1], -1), Line: int(int32(in[2]))}},
		}
		switch record := p.recordOf(w.launch); {
		case record != nil:
			f = p.table.Decode(record)
		case known != nil:
			if f.Frames = append(slices.Clip(known.Frames), w.callers()...); len(known.Operands) > 0 {
				f.Message = known.With(in[5], in[6])
			}
		}
		panic(w.failed(lane, f))
	})
}

func (p *Program) recordOf(l *launch) []byte {
	if p.state == nil {
		return nil
	}
	if record := p.state.data[checks.StateSize+l.Shared%checks.Slots*checks.RecordSize:]; checks.IsWritten(record) {
		return record
	}
	return nil
}

// callers returns the places of the calls that led to the running function of IR.
func (w *warp) callers() (frames []checks.Frame) {
	units, _ := w.launch.kernel.program.source.(sources)
	for f, n := w.frame, 0; f.caller != nil && n < checks.MostCallers; f, n = f.caller, n+1 {
		for _, u := range units {
			for fn, call := range u.Facts.AllCode(check.Calls) {
				if call == f.call().site.node {
					frames = append(frames, u.Facts.Frames(fn, call)...)
				}
			}
		}
	}
	return frames
}

func (w *warp) failed(lane int, f *checks.Failure) *Fault {
	fault := w.fault(lane, ruleTrap, "", "")
	fault.Check = f
	fault.At.Block, fault.At.Thread = Index{f.Block[0], f.Block[1], f.Block[2]}, Index{f.Thread[0], f.Thread[1], f.Thread[2]}
	fault.Message = fmt.Sprintf("%v fails a check: %s", fault.At, f.Message)
	for i, frame := range f.Frames {
		if i > 0 {
			fault.Message += fmt.Sprintf(", called from %s:%d", frame.File, frame.Line)
		} else if frame.Line != fault.Pos.Line || path.Base(frame.File) != path.Base(fault.Pos.File) {
			fault.Message += fmt.Sprintf(", at %s:%d", frame.File, frame.Line)
		}
	}
	return fault
}

// failuresOf indexes those of some modules by their calls.
func failuresOf(units sources) map[ll.Node]*check.Failure {
	index := map[ll.Node]*check.Failure{}
	for _, u := range units {
		for _, f := range u.Facts.Failures() {
			index[f.Call] = &f
		}
	}
	return index
}
