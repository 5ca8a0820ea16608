package refused

import (
	"fmt"
	"math"
	"os"
	"sync/atomic"
	"time"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

type named struct{ name string }

type callback struct{ f func() }

type nested []nested

type file struct {
	mode os.FileMode // want go-subset: package os cannot be used
}

var (
	computed = math.Sqrt(2) // want go-subset: initialiser of computed is not constant
	filled   [4]int
	grown    = []int{1}
	handler  func()
	lookup   = map[int]int{}
	enormous [1 << 31]byte // want go-limit: more than 1024 MiB

	//go:embed table.bin // want go-subset: cannot be embedded
	table []byte
)

func init() {
	fill()
	change(grown)
}

func fill() {
	filled[1] = 1 // want go-subset: when the package is initialised
}

func change(s []int) { s[0]++ } // want go-subset: when the package is initialised

// No kernel reaches these.
type (
	padded                 [lengthInAnotherFile]int
	clock[T time.Duration] struct{}
)

func (clock[T]) zero() T     { return T(0) }
func host() string           { return fmt.Sprint(time.Now(), inAnotherFile(), lookup) }
func (named) String() string { return "" }

func failing() error { // want go-subset: return a bool
	_ = new(int) // want go-subset: no new
	return nil
}

func choose(first bool) func() { // want go-subset: one return statement
	if first {
		return fill
	}
	return nil
}

func bodiless(int) int // want go-subset: //gonvvm:extern

//gonvvm:kernel
func Heap(x []int) {
	y := make([]int, x[0]) // want go-subset: a constant capacity
	x[0] = y[0]
	x = append([]int{}, 1)          // want go-subset: a slice with room
	_ = new(int)                    // want go-subset: declare a variable
	if len(make(map[int]int)) > 0 { // want go-subset: no maps
		recover() // want go-subset: no recover
	}
	var local [1 << 20]int // want go-limit: a thread has only
	_ = local
	var vast *[1 << 30][1 << 30]int // want go-limit: more than 2^40 bytes
	_ = vast
}

//gonvvm:kernel
func Types(x []int) {
	m := map[int]int{} // want go-subset: no maps
	m[1] = 2
	for range lookup { // want go-subset: no maps
		var c chan int // want go-subset: no channels
		c <- 1         // want go-subset: no channels
	}
	var v any = x[0]  // want go-subset: no interface values
	switch v.(type) { // want go-subset: type parameter
	}
	switch any(x).(type) {
	case error: // want go-subset: no interface values
	}
	switch v := any(x[0]).(type) {
	case int, uint:
		_ = v // want go-subset: no interface values
	}
	s := "text" // want go-subset: no string values
	_ = s
	_ = named{}    // want go-subset: named: there are no string
	_ = callback{} // want go-subset: cannot be kept in memory
	_ = nested{}   // want go-limit: leads to itself
	_ = file{}
	_ = failing()
	select {} // want go-subset: no channels
}

//gonvvm:kernel
func Calls(x []int32) {
	go fill()                 // want go-subset: launch more threads
	defer fill()              // want go-subset: before each return
	fmt.Println(x)            // want go-subset: gpu.Printf
	atomic.AddInt32(&x[0], 1) // want go-subset: gpu.AtomicAdd
	x[0] = int32(os.Getpid()) // want go-subset: do this on the host
	x[0] = elsewhere()        // want go-types: compile this file together
	f := fill                 // want go-subset: a function that changes
	f = nil
	f()
	handler() // want go-subset: not known when compiling
	choose(true)()
	bodiless(1)
	_ = computed
	_ = filled[0] + grown[0]
	_ = enormous[0]
	_ = table[0]
	gpu.Shuffle(x, 0)    // want go-subset: cannot be handed to another lane
	gpu.Shared[string]() // want go-subset: no string values
}

//gonvvm:kernel
func Halves(h []gpu.F16, x []float32) {
	h[0] += h[1]         // want go-subset: use its methods
	x[0] = float32(h[0]) // want go-subset: bits of a small float
	h[0] = gpu.F16(x[0]) // want go-subset: gpu.ToF16
	_ = h[0] < h[1]      // want go-subset: Lt
	_ = max(h[0], h[1])  // want go-subset: bits
	_ = gpu.BF16(h[0])   // want go-subset: bits
}

//gonvvm:kernel
func Prints(x []float32) {
	gpu.Printf("%d", x[0])    // want go-subset: %d cannot print a float32
	gpu.Printf("%v", x)       // want go-subset: cannot print a []float32
	gpu.Printf("%f %f", x[0]) // want go-subset: no argument for %f
	gpu.Printf("", x[0])      // want go-subset: no verb
}

//gonvvm:kernel
func Result() int { // want go-subset: cannot have results
	return 1
}

//gonvvm:kernel
func Params(
	rows [][]int, // want go-subset: one flat slice
	f func(), // want go-subset: cannot pass a function
	none struct{}, // want go-subset: has no size
	large [1 << 20]byte, // want go-limit: too large
) {
	_ = new(int) // want go-subset: no new
}

//gonvvm:kernel
func Generic[T any](x []T) {} // want go-directive: var GenericF32 = Generic[float32]

//gonvvm:kernel
var Number = 1 // want go-directive: not a function

//gonvvm:kernel
func Größe() {} // want go-directive: rename it

//gonvvm:kernel
//gonvvm:noalias n // want go-directive: no slice or pointer named n
func Promise(n int) {}

//gonvvm:bounds block=32 // want go-directive: not a kernel
func helper() {}

//gonvvm:export
func Exported(x []int) []int { return x } // want go-subset: slice cannot be returned

//gonvvm:intrinsic sreg.tid.x
func wrongResult() int64 // want go-directive: returns i32

//gonvvm:kernel
func Loops() {
	_ = wrongResult()
	//gonvvm:unroll
	for range gpu.GridStride(4) { // want go-directive: no rounds of its own
	}
}

//gonvvm:export
func Hollow(x [2]struct{}) {} // want go-subset: has a part of no size

//gonvvm:export
func Wide(x [129]int8) {} // want go-subset: holds more than 128 numbers
