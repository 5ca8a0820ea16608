// Package sim runs kernels on the CPU. Use it to develop and test without a GPU, and to find mistakes
// that a GPU lets pass. It is pure Go, and needs no driver and no compiler.
//
// [Open] returns a [device.Device], which is used just as a GPU is. [device.Device.Compile] gives the
// simulator a module to run, and [device.Device.Load] gives it PTX.
//
// The simulator checks every access, barrier and warp mask, and finds data races and reads of memory that
// was never written. A launch that breaks a rule ends with a [*Fault], which the next wait for that launch
// returns. Later work still runs, and the device stays usable. A [Profile] shows which lines make a kernel slow.
//
// Equal options give equal results and equal faults, on any number of cores.
package sim

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
	"github.com/gonvvm/gonvvm/internal/device/sim"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Options control a simulator. The zero value is ready.
type Options struct {
	_ struct{}

	// Arch is the GPU to stand in for, which decides the limits and what a module may use.
	// Zero means sm_90.
	Arch target.Arch
	// Seed varies the order in which blocks, warps and lanes run. With zero they go by their numbers.
	Seed uint64
	// NoRaceChecks turns off the search for races and for reads of memory that was never written,
	// which takes most of the time and memory. The other checks stay.
	NoRaceChecks bool
	// MaxSteps ends a launch in which no block has ended for so many steps. A step is about one
	// instruction of one warp, or an atomic of one lane. Zero means 2^28, which takes some seconds.
	MaxSteps int64
	// Workers is how many cores to use. Zero means all.
	Workers int
	// Memory is the size of global memory in bytes. Zero means 4 GiB.
	Memory int
	// Stdout gets what kernels print, at the end of each launch. Nil means os.Stdout.
	Stdout io.Writer
	// Funcs gives meanings to what the simulator cannot run. A key is the exact text of some
	// inline PTX, the name of an external function, or the full name of an intrinsic.
	Funcs map[string]Func

	// Profile, if set, counts what the device's kernels do. They then run on one core.
	Profile *Profile
}

// Func stands for a call on the device, and is called once for each thread, never for two at
// once. It sets results from args. Each holds one number as its bits, or one address; vectors and
// structs are flattened, and a wider integer is split with its low word first. An error ends the
// launch, and a panic goes to the next wait. It must not use the device other than through t.
type Func func(t *Thread, results, args []uint64) error

// Index is the place of a block in its grid, or of a thread in its block.
type Index struct{ X, Y, Z int }

// Thread is the thread that calls a [Func]. It is valid during that call, on its goroutine.
type Thread struct {
	Block, Index Index // the block in its grid, and the thread in its block
	impl         *sim.Thread
}

// Read fills p from memory of any space. If a load would be a fault, it does not return.
func (t *Thread) Read(p []byte, address uint64) { t.impl.Read(p, address) }

// Write is the opposite of Read.
func (t *Thread) Write(address uint64, p []byte) { t.impl.Write(address, p) }

// Open returns a new simulator. Once ctx ends, its kernels stop with a fault that wraps the
// context's error.
func Open(ctx context.Context, options Options) (*device.Device, error) {
	const defaultSteps, defaultMemory, mostMemory = 1 << 28, 4 << 30, 1 << 38
	c := sim.Config{
		Arch: cmp.Or(options.Arch, target.SM90).Base(), Seed: options.Seed, Unchecked: options.NoRaceChecks,
		MaxSteps: cmp.Or(options.MaxSteps, defaultSteps), Workers: cmp.Or(options.Workers, runtime.GOMAXPROCS(0)),
		Memory: cmp.Or(options.Memory, defaultMemory), Stdout: options.Stdout, Funcs: map[string]sim.Func{}, Profile: options.Profile != nil,
	}
	switch {
	case ctx == nil:
		return nil, driver.Errorf(device.ErrArgument, "the context is nil; pass context.Background()")
	case !c.Arch.Valid():
		return nil, driver.Errorf(device.ErrArgument, "Options.Arch is no architecture; use one of package target")
	case c.MaxSteps < 0 || c.Workers < 0 || c.Memory < 0 || c.Memory > mostMemory:
		return nil, driver.Errorf(device.ErrArgument, "MaxSteps, Workers and Memory cannot be negative, and Memory is at most 256 GiB")
	case c.Stdout == nil:
		c.Stdout = os.Stdout
	}
	for name, f := range options.Funcs {
		if f == nil {
			return nil, driver.Errorf(device.ErrArgument, "the function for %q is nil", name)
		}
		c.Funcs[name] = func(t *sim.Thread, results, args []uint64) error {
			return f(&Thread{Index(t.Block), Index(t.Index), t}, results, args)
		}
	}
	s := newSimulator(ctx, c)
	if options.Profile != nil {
		options.Profile.device = s
	}
	return wrap.Device(s), nil
}
