package host

import "math/rand/v2"

// A workload is a module as plain data, so that both builders make the same one and
// neither is timed for the random numbers. It has the steps of each kernel.
//
// Every kernel takes two global pointers to float, in and out, and an i32. It starts by
// reading its thread's index and converting that to a float, and ends with a return.
type workload [][]step

// A step is a few instructions on recent values.
type step struct {
	op operation
	// x and y choose the operands, by how far back they were computed.
	x, y uint8
	// constant, unless it is 0, stands for the second operand of arithmetic and comparisons.
	constant uint8
}

type operation uint8

const (
	intAdd operation = iota
	intMul
	intAnd
	intXor
	floatAdd
	floatSub
	floatMul
	convert   // sitofp
	intMin    // icmp, select
	floatMin  // fcmp, select
	load      // getelementptr, load
	store     // getelementptr, store
	call      // of a device function
	intrinsic // llvm.fma
	branch    // icmp, br; fmul, br; phi
)

func (op operation) instructions() int {
	switch op {
	case intMin, floatMin, load, store:
		return 2
	case branch:
		return 5
	default:
		return 1
	}
}

// mix has each operation as often as it is drawn.
var mix = [...]operation{
	intAdd, intAdd, intAdd, intMul, intAnd, intXor, floatAdd, floatAdd, floatSub, floatMul, floatMul, convert,
	intMin, floatMin, load, load, load, store, store, call, intrinsic, branch,
}

// window is how many values of each type can be operands.
const window = 16

func random() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func randomStep(r *rand.Rand, op operation) step {
	s := step{op: op, x: uint8(r.IntN(window)), y: uint8(r.IntN(window))}
	if r.IntN(4) == 0 {
		s.constant = uint8(1 + r.IntN(255))
	}
	return s
}

// mixed returns one kernel of n instructions, give or take a step.
func mixed(n int) workload {
	var steps []step
	for r := random(); n > 0; n -= steps[len(steps)-1].op.instructions() {
		steps = append(steps, randomStep(r, mix[r.IntN(len(mix))]))
	}
	return workload{steps}
}

// branches returns one kernel of n blocks.
func branches(n int) workload {
	r, steps := random(), make([]step, n/2)
	for i := range steps {
		steps[i] = randomStep(r, branch)
	}
	return workload{steps}
}

// manyKernels returns n kernels that each store one value.
func manyKernels(n int) workload {
	r, w := random(), make(workload, n)
	for i := range w {
		w[i] = []step{randomStep(r, store)}
	}
	return w
}

// recent holds the last values of one type.
type recent[V any] struct {
	values [window]V
	count  int
}

func (r *recent[V]) push(v V) {
	r.values[r.count%window] = v
	r.count++
}

func (r *recent[V]) back(distance uint8) V {
	return r.values[(r.count-1-int(distance)%r.count)%window]
}
