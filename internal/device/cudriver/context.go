package cudriver

import (
	"cmp"
	"runtime"
	"unsafe"
)

// Context is the primary context of a GPU, which the CUDA runtime and NVIDIA's
// libraries use too. Its methods may be called from any goroutine.
type Context struct{ handle, gpu uintptr }

// Retain returns the primary context of g. Each call needs one of [Context.Release].
func (g *GPU) Retain() (Context, error) {
	c := Context{gpu: g.handle}
	err := cuDevicePrimaryCtxRetain.call(uintptr(unsafe.Pointer(&c.handle)), g.handle)
	return c, err
}

// Release gives the context up.
func (c Context) Release() error { return cuDevicePrimaryCtxRelease.call(c.gpu) }

// Synchronize waits for all work in the context.
func (c Context) Synchronize() error { return c.call(cuCtxSynchronize) }

// call is [function.call] with c on top of the stack of contexts, which it leaves as it
// was. That stack belongs to the OS thread, so the goroutine must stay on it meanwhile.
//
//go:uintptrescapes
func (c Context) call(f function, args ...uintptr) error {
	return c.callWith([]uintptr{c.handle}, f, args)
}

// callWith lets the caller own the argument lists, which always escape, and so
// avoid allocating. self holds c.handle.
func (Context) callWith(self []uintptr, f function, args []uintptr) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cuCtxPushCurrent.call(self...); err != nil {
		return err
	}
	return cmp.Or(f.call(args...), cuCtxPopCurrent.call(popArgs...))
}

// popped is where the driver leaves the context that it pops. Nothing reads it.
var (
	popped  uintptr
	popArgs = []uintptr{uintptr(unsafe.Pointer(&popped))}
)

// FreeMemory returns the bytes of device memory that are not in use.
func (c Context) FreeMemory() (int, error) {
	var free, total uintptr
	err := c.call(cuMemGetInfo, uintptr(unsafe.Pointer(&free)), uintptr(unsafe.Pointer(&total)))
	return int(free), err
}

// Alloc returns the address of size bytes, which are not cleared.
func (c Context) Alloc(size int) (address uint64, err error) {
	err = c.call(cuMemAlloc, uintptr(unsafe.Pointer(&address)), uintptr(size))
	return address, err
}

// Free frees what Alloc returned.
func (c Context) Free(address uint64) error { return c.call(cuMemFree, uintptr(address)) }

// Clear sets size bytes to zero. Like the copies, it runs in the default stream.
func (c Context) Clear(address uint64, size int) error {
	return c.call(cuMemsetD8, uintptr(address), 0, uintptr(size))
}

// Write copies src to the device. The driver is done with src when it returns.
func (c Context) Write(dst uint64, src []byte) error {
	return c.call(cuMemcpyHtoD, uintptr(dst), uintptr(unsafe.Pointer(unsafe.SliceData(src))), uintptr(len(src)))
}

// Read fills dst from the device.
func (c Context) Read(dst []byte, src uint64) error {
	return c.call(cuMemcpyDtoH, uintptr(unsafe.Pointer(unsafe.SliceData(dst))), uintptr(src), uintptr(len(dst)))
}

// Copy copies size bytes within the device.
func (c Context) Copy(dst, src uint64, size int) error {
	return c.call(cuMemcpyDtoD, uintptr(dst), uintptr(src), uintptr(size))
}
