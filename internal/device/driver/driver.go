// Package driver is the interface between package device and what runs kernels.
//
// Package device does all checking, so an implementation may assume that ranges
// are within one allocation and not empty, that launches are within the limits
// that it reported, that handles are its own, and that nothing is used during or
// after its Close, which is called once. Any other calls may come at the same time.
//
// Work in one stream runs in order. The nil Stream is the default stream: its work
// starts after all earlier work of the device and ends before any later work
// starts. Clear, Write, Read and Copy belong to it.
package driver

import (
	"cmp"
	"context"
	"time"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Address is a place in device memory, as a kernel's pointers hold it. Zero is null.
type Address uint64

// Untyped is the element of a buffer that a pointer to any type takes. It is for the
// command, which learns types at run time and checks them itself.
type Untyped byte

// Device is a GPU, or something that acts as one.
type Device interface {
	Info() Info

	// Compile makes m ready to run. The options name an Arch that the device runs.
	// The program needs its Interface, but may have no PTX.
	Compile(ctx context.Context, m *ir.Module, options nvptx.Options) (Module, *nvptx.Program, error)
	// Load is given a program with a cubin or with PTX, as [Info.Choose] makes it.
	Load(p *nvptx.Program) (Module, error)

	// Alloc returns memory that is aligned to 256 bytes and not cleared.
	Alloc(size int) (Address, error)
	// Free first waits for work that may use the memory.
	Free(a Address) error
	Clear(a Address, size int) error
	// Write does not use src after it returns.
	Write(dst Address, src []byte) error
	Read(dst []byte, src Address) error
	// Copy is given ranges that do not overlap.
	Copy(dst, src Address, size int) error

	// EncodeTensorMap is called only on a device that has sm_90.
	EncodeTensorMap(t *Tensor) (TensorMap, error)

	NewStream() (Stream, error)
	NewEvent() (Event, error)
	Synchronize() error

	// Close comes after all that was made on the device has been freed.
	Close() error
}

// Wrap is set by package device, which this one cannot name. Call it through package wrap.
var Wrap func(Device) any

// Info is copied to device.Info, which documents the fields.
type Info struct {
	Name            string
	Arch            target.Arch
	OtherChip       target.Arch // can be zero if the chip is Arch itself
	MaxPTX          target.PTX
	Multiprocessors int
	Memory          int
	Limits          target.Limits
	OnlyPTX         bool // it runs no cubins
}

// Chip returns the compute capability.
func (in *Info) Chip() target.Arch { return cmp.Or(in.OtherChip, in.Arch) }

// Module is loaded code.
type Module interface {
	// Kernel finds the kernel that k describes, and refuses a description that it
	// knows to be wrong.
	Kernel(k *nvptx.Kernel) (Kernel, error)
	Variable(name string) (a Address, size int, err error)
	// Close first waits for work that may use the module.
	Close() error
}

// Kernel is an entry point. It lives as long as its module.
type Kernel interface {
	Resources() Resources
	Launch(l Launch) error
	Occupancy(threads, shared int) (blocks int, err error)
	SuggestBlock(shared int) (threads int, err error)
}

// Resources is copied to device.Resources, which documents the fields.
type Resources struct {
	Registers    int
	StaticShared int
	Local        int
	MaxThreads   int
}

// Launch is one run of a kernel.
type Launch struct {
	// Grid and Block have no zero axis.
	Grid, Block target.Dim
	// Cluster has none either, or is zero if the kernel's own bounds decide.
	Cluster target.Dim
	Shared  int
	Stream  Stream
	// Params is laid out as the nvptx.Kernel says. It is reused after the call.
	Params []byte
	// Views are the pointers in Params that may stand for less than their allocation. They are reused too.
	Views []View
}

// View is a pointer at an offset in the parameters, which is to reach only so many bytes.
type View struct{ Offset, Size int }

// Stream is a queue of work.
type Stream interface {
	// Wait is given an event that has been recorded.
	Wait(e Event) error
	Synchronize() error
	// Close lets queued work run to its end.
	Close() error
}

// Event is a point in a stream. Its other methods come after Record.
type Event interface {
	Record(s Stream) error
	Synchronize() error
	// Since waits for both events.
	Since(start Event) (time.Duration, error)
	Close() error
}
