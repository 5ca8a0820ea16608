// Package sim executes a module on the CPU. Package device/sim is its public face.
//
// A function is compiled once into a list of steps over registers. A register holds one
// number of up to 64 bits for each lane of a warp, so a step costs one dispatch for 32
// threads. Vectors, aggregates and wide integers are spread over several registers.
//
// The lanes of a warp that stand at one step are a strand. Strands split at branches, and
// merge when they meet again; each can wait on its own, as lanes can from sm_70 on.
//
// A fault unwinds to its cluster as a panic with a *Fault, and never leaves the package so.
package sim

import (
	"cmp"
	"context"
	"io"
	"iter"
	"math/bits"
	"sync"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Config holds the settings of a machine. Package device/sim documents them, and leaves
// none to its default.
type Config struct {
	Arch      target.Arch
	Seed      uint64
	Unchecked bool
	MaxSteps  int64
	Workers   int
	Memory    int
	Stdout    io.Writer
	Funcs     map[string]Func
	Profile   bool
	// OnLong is called when a launch has run so long that it may be endless.
	OnLong func()
	// OnHostWrite is told what a launch has written of the memory that the host shares, unless checks are off.
	OnHostWrite func(a driver.Address, size int)
}

// Multiprocessors is that of an H100. It bounds the blocks that can wait for each other.
const Multiprocessors = 132

// Machine is a device with its memory. One call works on it at a time.
type Machine struct {
	Config
	ctx   context.Context
	probe *Probe

	mu                 sync.Mutex
	objects            []*object // by region
	oldest             int       // where to look for a region to use again
	lines              map[ir.Pos]*Counts
	used, heapUsed     int // bytes
	heapSize, maxDepth int
	heapInUse          bool
	workspace          uint64 // the address of what cooperative launches share, or 0
}

// New returns a machine whose kernels stop when ctx ends.
func New(ctx context.Context, c Config) *Machine {
	probe, _ := ctx.Value(probeKey{}).(*Probe)
	return &Machine{
		Config: c, ctx: ctx, probe: cmp.Or(probe, new(Probe)), lines: map[ir.Pos]*Counts{}, objects: make([]*object, firstObjectRegion),
		heapSize: defaultHeap, maxDepth: defaultDepth,
	}
}

// BlocksPerSM returns how many blocks of that many threads and bytes of shared memory a
// multiprocessor holds.
func (m *Machine) BlocksPerSM(threads, shared int) int {
	limits := m.Arch.Limits()
	warps := (threads + warpSize - 1) / warpSize
	return max(min(limits.BlocksPerSM, limits.ThreadsPerSM/warpSize/warps, limits.SharedPerBlock/max(shared, 1)), 1)
}

const warpSize = target.WarpSize

// A row is a register: a number for each lane, extended with zeros.
type row = [warpSize]uint64

// A mask is a set of lanes.
type mask uint32

const allLanes = ^mask(0)

func (m mask) first() int        { return bits.TrailingZeros32(uint32(m)) & (warpSize - 1) }
func (m mask) count() int        { return bits.OnesCount32(uint32(m)) }
func (m mask) has(lane int) bool { return m>>lane&1 != 0 }

func (m mask) lanes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; m != 0 && yield(m.first()); m &= m - 1 {
		}
	}
}

// where returns those of the lanes in which r holds x.
func (m mask) where(r *row, x uint64) (found mask) {
	for i := warpSize - 1; i >= 0; i-- {
		found = found<<1 | mask(truth(r[i] == x))
	}
	return found & m
}

// copyRow copies the lanes of m.
func (m mask) copyRow(to, from *row) {
	if m == allLanes {
		*to = *from
		return
	}
	for i := range m.lanes() {
		to[i] = from[i]
	}
}

func (m mask) fill(to *row, x uint64) {
	if m == allLanes {
		for i := 0; i < warpSize; i += 4 {
			to[i], to[i+1], to[i+2], to[i+3] = x, x, x, x
		}
		return
	}
	for i := range m.lanes() {
		to[i] = x
	}
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// ones returns the number whose low n bits are set.
func ones(n int) uint64 { return ^uint64(0) >> (64 - n) }

// signed returns the value of an integer of n bits.
func signed(x uint64, n int) int64 { return int64(x<<((64-n)&63)) >> ((64 - n) & 63) }
