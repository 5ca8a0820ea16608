package sim

import (
	"cmp"
	"runtime"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/sim"
	"github.com/gonvvm/gonvvm/ir"
)

// batch has the first fault of some work, once that has run.
type batch struct{ fault error }

// submit queues steps, whose parameters it does not keep.
func (s *simulator) submit(in driver.Stream, steps ...driver.Step) error {
	s.queue.makeRoom()
	var at ir.Pos
	if slices.ContainsFunc(steps, func(step driver.Step) bool { return step.Kernel == nil }) {
		at = caller()
	}
	return s.log.Launch(in, func(b *batch) error {
		for _, step := range steps {
			step.Launch.Params, step.Launch.Views, step.Launch.Stream = slices.Clone(step.Launch.Params), slices.Clone(step.Launch.Views), in
			w, concurrent := s.begin(in)
			changed := func() int { return -1 }
			if !s.Unchecked {
				changed = s.host.watch(step.Transfer.Src, step.Transfer.Size)
			}
			s.note(in, s.queue.add(piece{held: s.host.isUsedBy(&step), run: func() {
				if offset := changed(); offset >= 0 {
					b.fault = cmp.Or(b.fault, error(newFault("", sim.HostRace(at, offset))))
				}
				err := s.run(&step, at, w, concurrent)
				b.fault = cmp.Or(b.fault, err)
			}}))
		}
		return nil
	})
}

func (s *simulator) run(step *driver.Step, at ir.Pos, w *work, concurrent []*work) (err error) {
	var others []*sim.Footprint
	for _, other := range concurrent {
		if other.Footprint != nil {
			others = append(others, other.Footprint)
		}
	}
	var fault *sim.Fault
	k, isLaunch := step.Kernel.(kernel)
	name := ""
	if isLaunch {
		name = k.spec.Name
		fault, w.Footprint, err = k.impl.Launch(step.Launch, others)
	} else {
		fault, w.Footprint, err = s.Machine.Transfer(step.Transfer, at, others)
		s.host.written(step.Transfer.Dst, step.Transfer.Size)
	}
	if fault != nil {
		return newFault(name, fault)
	}
	return err
}

// caller returns the place that called package device.
func caller() ir.Pos {
	var pcs [32]uintptr
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs[:])]), true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if name := strings.TrimPrefix(f.Function, "github.com/gonvvm/gonvvm/device"); name != "runtime.Callers" && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "/sim.") {
			return ir.Pos{File: f.File, Line: f.Line}
		}
	}
	return ir.Pos{}
}

// graph implements [driver.Graph].
type graph struct {
	device *simulator
	steps  []driver.Step
}

func (s *simulator) NewGraph(steps []driver.Step) (driver.Graph, error) {
	g := &graph{device: s}
	return g, g.Update(steps)
}

func (g *graph) Update(steps []driver.Step) error {
	for _, step := range steps {
		if k, isLaunch := step.Kernel.(kernel); isLaunch {
			if err := k.impl.Accepts(step.Launch.Grid); err != nil {
				return err
			}
		}
	}
	g.steps = steps
	return nil
}

func (g *graph) Launch(in driver.Stream) error { return g.device.submit(in, g.steps...) }
func (*graph) Close() error                    { return nil }
