// Package driver is the interface between package device and what runs kernels.
//
// Package device does all checking, so an implementation may assume that ranges
// are within one allocation and not empty, that launches are within the limits
// that it reported, that handles are its own, and that nothing is used during or
// after its Close, which is called once. Any other calls may come at the same time.
//
// Work in one stream runs in order. The nil Stream is the default stream: its work
// starts after all earlier work of the device and ends before any later work
// starts. Write and Read belong to it.
//
// A wait takes a context. If that is [Spin], it holds its thread and may spin, which is quickest.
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

	// Alloc returns memory that is aligned to 256 bytes. If the host has a view of it, it returns that too, and only then is it cleared.
	Alloc(size int, kind Memory) (a Address, host []byte, err error)
	// Free first waits for work that may use the memory. It frees that even if it returns a fault.
	Free(a Address) error
	// AllocAsync returns memory that later work in s can use, and FreeAsync frees it after the work now in s.
	AllocAsync(size int, s Stream) (Address, error)
	FreeAsync(a Address, size int, s Stream) error
	// Contains returns an error unless the range is in memory that the device can use.
	Contains(a Address, size int) error
	FreeMemory() (int, error)
	SetLimit(l Limit, bytes int) error

	// Write does not use src after it returns.
	Write(dst Address, src []byte) error
	// Read does not use dst after it returns. Unless ctx is Spin, it does not wait for work that is queued later.
	Read(ctx context.Context, dst []byte, src Address) error
	Transfer(t Transfer, s Stream) error
	// CopyFrom copies from another device after the work of both, and waits. It returns
	// errors.ErrUnsupported if it has no direct way.
	CopyFrom(other Device, t Transfer) error

	// EncodeTensorMap is called only on a device that has sm_90.
	EncodeTensorMap(t *Tensor) (TensorMap, error)

	NewStream() (Stream, error)
	BorrowStream(handle uintptr) (Stream, error)
	NewEvent() (Event, error)
	// NewGraph keeps the steps.
	NewGraph(steps []Step) (Graph, error)
	Synchronize(ctx context.Context) error
	// Flush is the wait of a free. The next Synchronize returns its faults again.
	Flush() error

	// Abandon comes before Close and the waits that lead to it, while other calls may be under way. It
	// ends work that seems endless, if the device can.
	Abandon()
	// Close comes after all that was made on the device has been freed.
	Close() error
}

// Spin is the context of a wait that was given none.
var Spin context.Context = spin{context.Background()}

type spin struct{ context.Context }

// Memory is a kind of allocation.
type Memory uint8

// The kinds.
const (
	OnDevice Memory = iota
	Pinned
	Managed
)

// Limit is a size that a device keeps for its kernels.
type Limit string

// The limits.
const (
	Stack Limit = "stack" // of each thread
	Heap  Limit = "heap"
)

// Transfer is a copy of Size bytes from Src, which do not overlap those at Dst. If Src is zero,
// it fills them with a Word of Unit bytes: 1, 2 or 4.
type Transfer struct {
	Dst, Src   Address
	Size, Unit int
	Word       uint32
}

// Step is a launch in no stream, or if Kernel is nil, a transfer.
type Step struct {
	Kernel   Kernel
	Launch   Launch
	Transfer Transfer
}

// Graph is steps that run in order. Its calls come one at a time.
type Graph interface {
	Launch(s Stream) error
	// Update replaces the steps for later launches. If it fails, they stay as they were.
	Update(steps []Step) error
	// Close lets queued work run to its end.
	Close() error
}

// Wrap is set by package device, which this one cannot name. Call it through package wrap.
var Wrap func(Device) any

// Library is set in the same way, for package library.
var Library any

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
	// Cooperative is set only if the whole grid can be resident.
	Cooperative bool
	Stream      Stream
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
	// Follow holds later work back until the work now in another stream, which may be nil, is done. It passes on no faults.
	Follow(other Stream) error
	Synchronize(ctx context.Context) error
	Handle() uintptr
	// Close lets queued work run to its end.
	Close() error
}

// Event is a point in a stream. Its other methods come after Record.
type Event interface {
	Record(s Stream) error
	Synchronize(ctx context.Context) error
	// Done returns the faults that Synchronize would, once the event has happened.
	Done() (bool, error)
	// Since waits for both events.
	Since(start Event) (time.Duration, error)
	Close() error
}
