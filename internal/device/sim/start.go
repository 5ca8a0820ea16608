package sim

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Accepts refuses a grid that has too many blocks.
func (k *Kernel) Accepts(grid target.Dim) error {
	if most := 32 - bits.Len64(k.twins()-1); volume(grid) > math.Ldexp(1, most) {
		return driver.Errorf(driver.ErrConfig, "the simulator runs at most 2^%d blocks, not %v; use a smaller grid", most, grid)
	}
	return nil
}

func volume(d target.Dim) float64 { return float64(d.X) * float64(d.Y) * float64(d.Z) }

// Launch runs the kernel to its end, and returns the fault that ended it, if any. The launch may not conflict
// with the concurrent work. If it is in a stream, it leaves its own footprint.
func (k *Kernel) Launch(shape driver.Launch, concurrent []*Footprint) (*Fault, *Footprint, error) {
	shape.Cluster = cmp.Or(shape.Cluster, k.cluster).Full()
	m := k.program.machine
	m.mu.Lock()
	defer m.mu.Unlock()
	if k.program.isPTX { // which does not tell a pointer from a number
		shape.Views = nil
	}
	workers, repeatable := m.Workers, !k.hostCalls && !m.Profile && !m.reachesHost(shape.Params) // none can be taken back
	err := m.bind(&shape)
	if err == nil && shape.Cooperative && m.workspace == 0 {
		m.workspace, err = m.allocate(&object{name: "the barrier of the grid", space: addrspace.Global, size: 8})
	}
	if err != nil {
		return nil, nil, err
	}
	if !repeatable {
		workers = 1
	}
	var hidden *Fault
	if repeatable && k.listens && !m.Unchecked && m.Seed == 0 && volume(shape.Grid)*volume(shape.Block) <= trialThreads {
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
	l.tellHostWrites()
	own := l.footprint()
	l.dropPages(false)
	return cmp.Or(fault, hidden, own.raceWithAny(concurrent)), own, nil
}

// reachesHost reports whether some parameter points into memory that the host shares.
func (m *Machine) reachesHost(params []byte) bool {
	for ; len(params) >= 8; params = params[8:] {
		if region := regionOf(binary.LittleEndian.Uint64(params)); region >= firstObjectRegion && region < uint64(len(m.objects)) && m.objects[region].onHost {
			return true
		}
	}
	return false
}

// tellHostWrites gives OnHostWrite the first to the last written byte of each page.
func (l *launch) tellHostWrites() {
	for _, at := range l.touched {
		if !at.onHost {
			continue
		}
		p, from, to := at.pages[at.offset].Load(), pageSize, 0
		for offset := 0; offset < p.size; offset += 1 << p.cellBits {
			if p.first(offset, plainWrite, atomicWrite).who != 0 {
				from, to = min(from, offset), offset+1<<p.cellBits
			}
		}
		if from < to {
			l.OnHostWrite(driver.Address(middle(uint64(at.region)<<regionBits, regionBits)+at.offset*pageSize+uint64(from)), to-from)
		}
	}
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
