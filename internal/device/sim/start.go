package sim

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// Launch runs the kernel to its end, and returns the fault that ended it, if any. The launch may not conflict
// with the concurrent ones. If it is in a stream, it leaves its own footprint.
func (k *Kernel) Launch(shape driver.Launch, concurrent []*Footprint) (*Fault, *Footprint, error) {
	most := 32 - bits.Len64(k.twins()-1)
	blocks := float64(shape.Grid.X) * float64(shape.Grid.Y) * float64(shape.Grid.Z)
	if blocks > math.Ldexp(1, most) {
		return nil, nil, driver.Errorf(driver.ErrConfig, "the simulator runs at most 2^%d blocks, not %v; use a smaller grid", most, shape.Grid)
	}
	shape.Cluster = cmp.Or(shape.Cluster, k.cluster).Full()
	m := k.program.machine
	m.mu.Lock()
	defer m.mu.Unlock()
	if k.program.isPTX { // which does not tell a pointer from a number
		shape.Views = nil
	}
	if err := m.bind(&shape); err != nil {
		return nil, nil, err
	}
	workers, repeatable := m.Workers, !k.hostCalls && !m.Profile // neither can be taken back
	if !repeatable {
		workers = 1
	}
	var hidden *Fault
	if repeatable && k.listens && !m.Unchecked && m.Seed == 0 && blocks*float64(shape.Block.Count()) <= trialThreads {
		hidden = k.tryReversed(shape)
	}
	l := k.newLaunch(shape, workers)
	fault := l.run()
	if fault != nil && l.undoable && !m.Unchecked && fault.Rule != ruleSteps && fault.Rule != ruleStopped {
		l.dropPages(true)
		l = k.newLaunch(shape, 1)
		fault = cmp.Or(l.run(), fault)
	}
	l.findWriter()
	l.flush()
	own := l.footprint()
	l.dropPages(false)
	for _, other := range concurrent {
		hidden = cmp.Or(hidden, own.raceWith(other))
	}
	return cmp.Or(fault, hidden), own, nil
}

// The launches that are small enough for a second schedule.
const trialThreads, trialSteps = 1 << 13, 1 << 18

// tryReversed returns a race that shows when all run in the opposite order, and puts memory back. Only
// where threads act on what their atomics read can that be one which the usual order hides.
func (k *Kernel) tryReversed(shape driver.Launch) *Fault {
	l := k.newLaunch(shape, 1)
	l.reversed, l.undoable, l.maxSteps = true, true, min(l.maxSteps, max(trialSteps/l.clusters, warpSlice))
	fault := l.run()
	if l.dropPages(true); fault == nil || fault.Rule != ruleRace {
		return nil
	}
	return fault
}
