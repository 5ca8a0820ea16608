package sim

import "slices"

// A reg is a register of a frame.
type reg int32

// A formula computes lanes lo to hi-1 of d from those of up to three operands.
type formula func(d, x, y, z *row, lo, hi int)

// each is the loop of a formula. Go inlines it together with a literal f.
func each(d, x, y *row, lo, hi int, f func(x, y uint64) uint64) {
	_, _, _ = d[0], x[0], y[0] // with this and the unsigned bounds, the loop has no checks
	for i, end := uint(lo), min(uint(hi), warpSize); i < end; i++ {
		d[i] = f(x[i], y[i])
	}
}

// slow returns the formula of an operation that is not worth a loop of its own.
func slow(f func(x, y, z uint64) uint64) formula {
	return func(d, x, y, z *row, lo, hi int) {
		for i := lo; i < hi; i++ {
			d[i] = f(x[i], y[i], z[i])
		}
	}
}

// A step is one operation for the lanes of a strand.
type step struct {
	formula    formula // or else
	act        func(w *warp, s *step)
	d, x, y, z reg // out and in again, for a formula
	out, in    []reg
	site       *site
	kind       stepKind
	// exits has a bit for each of the kernel's exits that can follow this step.
	exits uint64
}

// stepKind tells analyses what a step does.
type stepKind uint8

const (
	busy stepKind = iota // it may do anything
	// quiet does nothing but compute and use memory. A loop of such steps that carries no
	// value round does the same each time, until memory changes.
	quiet
	polling   // an atomic read
	storing   // its values follow the two registers of its address
	computing // its outputs depend on its inputs alone
	merging   // computing that only moves bits, some of which may be padding
	selecting // a select
	anding    // computing, and zero if an input is
	oring     // computing on an i1, and one if an input is
	branching
	passing // a call or a return
	shuffling
	accumulating // a wgmma
)

func (k stepKind) isQuiet() bool { return k >= quiet && k <= branching }
func (k stepKind) isPure() bool  { return k >= computing && k <= branching }

// A function is a compiled body.
type function struct {
	name       string
	steps      []step
	registers  int
	constants  []constantReg
	isConstant []bool // by register
	// setup computes what is the same for a thread's place in every block. A kernel's warp
	// runs it once, however many blocks it serves.
	setup    []step
	params   []reg
	results  int // registers
	isKernel bool

	callees      []*function
	shared       map[int]bool // the variables that it names
	localBytes   int
	hostCalls    bool // it calls a host function, or allocates
	callsPointer bool
	listens      bool // it uses what an atomic has read
	unsupported  []refusal
}

type constantReg struct {
	reg   reg
	value uint64
}

// dropUnused removes the formulas whose results no step reads, and returns the new number of
// each step. A value comes before its uses, but for the phis, which branches set.
func (f *function) dropUnused(registers int) (numbers []int) {
	used, kept := make([]bool, registers), len(f.steps)
	numbers = make([]int, len(f.steps)+1)
	for i, s := range slices.Backward(f.steps) {
		f.listens = f.listens || s.kind == polling && slices.ContainsFunc(s.out, func(r reg) bool { return used[r] })
		if numbers[i+1] = kept; s.formula == nil || used[s.out[0]] {
			for _, r := range s.in {
				used[r] = true
			}
			kept--
			f.steps[kept] = s
		}
	}
	numbers[0], f.steps = kept, f.steps[kept:]
	for i := range numbers {
		numbers[i] -= kept
	}
	return numbers
}

// allocate gives the steps their final registers. One that lives within a block is used
// again after its last use, which keeps a frame small and in the cache. starts lists where
// each block begins, and lasting the registers that must keep their values.
func (f *function) allocate(starts []int, lasting []bool) {
	home, lastUse := make([]int, len(lasting)), make([]int, len(lasting))
	for i, block := 0, 0; i < len(f.steps); i++ {
		if block < len(starts) && i == starts[block] {
			block++
		}
		for _, r := range f.steps[i].in {
			lasting[r], lastUse[r] = lasting[r] || home[r] != block, i
		}
		for _, r := range f.steps[i].out {
			home[r], lastUse[r] = block, i
		}
	}
	final := make([]reg, len(lasting))
	for r := range lasting {
		if lasting[r] {
			final[r], f.registers = reg(f.registers), f.registers+1
		}
	}
	var free []reg
	for i := range f.steps {
		s := &f.steps[i]
		for _, r := range s.out {
			if lasting[r] {
				continue
			}
			if len(free) == 0 {
				free, f.registers = append(free, reg(f.registers)), f.registers+1
			}
			final[r], free = free[len(free)-1], free[:len(free)-1]
		}
		for _, list := range [][]reg{s.in, s.out} {
			for _, r := range list {
				if !lasting[r] && lastUse[r] == i {
					free, lastUse[r] = append(free, final[r]), -1
				}
			}
		}
		s.rename(final)
	}
	for i := range f.setup {
		f.setup[i].rename(final)
	}
	f.isConstant = make([]bool, f.registers)
	for i, c := range f.constants {
		f.constants[i].reg, f.isConstant[final[c.reg]] = final[c.reg], true
	}
	f.params = renamed(f.params, final)
}

func (s *step) rename(final []reg) {
	if s.in, s.out = renamed(s.in, final), renamed(s.out, final); s.formula != nil {
		s.d, s.x, s.y, s.z = s.out[0], s.in[0], s.in[min(1, len(s.in)-1)], s.in[len(s.in)-1]
	}
}

func renamed(list, final []reg) []reg {
	result := make([]reg, len(list))
	for i, r := range list {
		result[i] = final[r]
	}
	return result
}
