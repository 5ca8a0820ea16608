package device_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

// fake is a device in memory that runs nothing. It fails the test if package device
// breaks a promise of package driver.
type fake struct {
	driver.Device // the simulator stands in for the rest
	t             testing.TB
	resources     driver.Resources // of every kernel
	verifies      bool

	mu       sync.Mutex
	memory   map[driver.Address][]byte // by the upper half of the address
	made     driver.Address
	open     int // allocations, modules, streams and events
	closed   bool
	options  nvptx.Options
	launched driver.Launch
	tensor   driver.Tensor
	arch     target.Arch
	failure  error // of copies and waits
}

const fakeMemory = 1 << 20

func newFake(t testing.TB) (*device.Device, *fake) { return newFakeOf(t, target.SM90) }

func newFakeOf(t testing.TB, arch target.Arch) (*device.Device, *fake) {
	f := &fake{t: t, arch: arch, memory: map[driver.Address][]byte{}}
	f.resources = driver.Resources{Registers: 32, StaticShared: 1024, MaxThreads: 1024}
	dev := wrap.Device(f)
	t.Cleanup(func() { must.Succeed(t, dev.Close()) })
	return dev, f
}

// do runs one call of the interface, on the handle h if that is not nil.
func (f *fake) do(h *handle, call func()) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed || h != nil && h.closed {
		f.t.Error("the driver was called after Close")
	}
	call()
	return nil
}

func (f *fake) at(a driver.Address, size int) []byte {
	block, offset := f.memory[a>>32], int(uint32(a))
	if size <= 0 || offset+size > len(block) {
		f.t.Errorf("the driver was given %d bytes at %#x", size, a)
		return nil
	}
	return block[offset : offset+size]
}

func (f *fake) Info() driver.Info {
	arch := check.TargetFor(f.arch)
	return driver.Info{Name: "Fake", Arch: arch, OtherChip: f.arch, MaxPTX: 84, Memory: fakeMemory, Limits: arch.Limits()}
}

func (f *fake) Compile(_ context.Context, m *ir.Module, options nvptx.Options) (driver.Module, *nvptx.Program, error) {
	if f.verifies {
		if err := must.Get(verify.Module(m, verify.Options{Arch: options.Arch})).Err(); err != nil {
			return nil, nil, err
		}
	}
	in, err := nvptx.Describe(m)
	if err != nil {
		return nil, nil, err
	}
	return f.newHandle(), &nvptx.Program{Interface: *in}, f.do(nil, func() { f.options = options })
}

func (f *fake) Alloc(size int, _ driver.Memory) (a driver.Address, _ []byte, err error) {
	if size > fakeMemory {
		return 0, nil, driver.Errorf(driver.ErrOutOfMemory, "no room for %d bytes", size)
	}
	err = f.do(nil, func() { a = f.allocate(size); f.open++ })
	return a, nil, err
}

func (f *fake) allocate(size int) driver.Address {
	f.made++
	f.memory[f.made] = slices.Repeat([]byte{0xAA}, size)
	return f.made << 32
}

func (f *fake) Free(a driver.Address) error {
	return f.do(nil, func() { f.at(a, 1); delete(f.memory, a>>32); f.open-- })
}

func (f *fake) Write(dst driver.Address, src []byte) error {
	if f.failure != nil {
		return f.failure
	}
	return f.do(nil, func() { copy(f.at(dst, len(src)), src) })
}

func (f *fake) Read(_ context.Context, dst []byte, src driver.Address) error {
	return f.do(nil, func() { copy(dst, f.at(src, len(dst))) })
}

func (f *fake) Transfer(t driver.Transfer, _ driver.Stream) error {
	return f.do(nil, func() {
		if clear(f.at(t.Dst, t.Size)); t.Src != 0 {
			copy(f.at(t.Dst, t.Size), f.at(t.Src, t.Size))
		}
	})
}

func (*fake) Abandon() {}

func (f *fake) EncodeTensorMap(t *driver.Tensor) (m driver.TensorMap, err error) {
	for i := range m {
		m[i] = byte(i + 1)
	}
	return m, f.do(nil, func() { f.tensor = *t })
}

func (f *fake) Load(*nvptx.Program) (driver.Module, error) { return f.newHandle(), nil }
func (f *fake) NewStream() (driver.Stream, error)          { return f.newHandle(), nil }
func (f *fake) NewEvent() (driver.Event, error)            { return f.newHandle(), nil }
func (f *fake) Synchronize(context.Context) error          { return f.failure }

func (f *fake) Close() error {
	return f.do(nil, func() {
		if f.closed = true; f.open != 0 {
			f.t.Errorf("the device was closed with %d things left on it", f.open)
		}
	})
}

// handle is a module with its kernels, a stream or an event.
type handle struct {
	f      *fake
	closed bool
}

func (f *fake) newHandle() *handle {
	_ = f.do(nil, func() { f.open++ })
	return &handle{f: f}
}

func (h *handle) use() error                                  { return h.f.do(h, func() {}) }
func (h *handle) Kernel(*nvptx.Kernel) (driver.Kernel, error) { return h, h.use() }
func (h *handle) Resources() driver.Resources                 { return h.f.resources }
func (h *handle) Occupancy(threads, _ int) (int, error)       { return 2048 / threads, h.use() }
func (h *handle) SuggestBlock(int) (int, error)               { return 768, h.use() }
func (h *handle) Wait(driver.Event) error                     { return h.use() }
func (h *handle) Follow(driver.Stream) error                  { return h.use() }
func (h *handle) Record(driver.Stream) error                  { return h.use() }
func (h *handle) Synchronize(context.Context) error           { return h.use() }
func (h *handle) Done() (bool, error)                         { return true, h.use() }
func (*handle) Handle() uintptr                               { return 0 }
func (h *handle) Since(driver.Event) (time.Duration, error)   { return time.Second, h.use() }

func (h *handle) Variable(string) (a driver.Address, size int, err error) {
	err = h.f.do(h, func() { a = h.f.allocate(64) })
	return a, 64, err
}

func (h *handle) Launch(l driver.Launch) error {
	return h.f.do(h, func() {
		l.Params = append(h.f.launched.Params[:0], l.Params...)
		h.f.launched = l
	})
}

func (h *handle) Close() error {
	return h.f.do(h, func() { h.closed = true; h.f.open-- })
}

var one = device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 1}}

func pointer(elem ir.Type) ir.Type { return ir.Pointer(elem, addrspace.Global) }

// define returns the kernel k, which has no body.
func define(dev *device.Device, bounds target.Bounds, params ...ir.Param) *device.Kernel {
	m := ir.NewModule()
	f := m.NewKernel("k", params...)
	f.SetBounds(bounds)
	f.Define(func(*ir.Builder) {})
	return must.Get(must.Get(dev.Compile(context.Background(), m, nvptx.Options{})).Kernel("k"))
}

// taking returns a kernel with one parameter, p.
func taking(dev *device.Device, t ir.Type) *device.Kernel {
	return define(dev, target.Bounds{}, ir.Param{Name: "p", Type: t})
}

func alloc[T any](dev *device.Device, n int) *device.Buffer[T] {
	return must.Get(device.Alloc[T](dev, n))
}

// wantError expects no error if text is empty.
func wantError(t *testing.T, err, kind error, text string) {
	t.Helper()
	switch {
	case text == "" && err != nil:
		t.Errorf("unexpected error: %v", err)
	case text != "" && (!errors.Is(err, kind) || !strings.Contains(err.Error(), text)):
		t.Errorf("got the error: %v\nwant %q with: %s", err, kind, text)
	}
}
