package cudriver

import (
	"time"
	"unsafe"
)

// Stream is a CUstream. Zero is the legacy default stream.
type Stream uintptr

// Event is a CUevent.
type Event uintptr

// NewStream returns a stream that is ordered against the default one.
func (c Context) NewStream() (s Stream, err error) {
	const flags = 0 // CU_STREAM_DEFAULT
	err = c.call(cuStreamCreate, uintptr(unsafe.Pointer(&s)), flags)
	return s, err
}

// DestroyStream frees s once its work is done, without waiting.
func (c Context) DestroyStream(s Stream) error { return c.call(cuStreamDestroy, uintptr(s)) }

// SynchronizeStream waits for the work in s.
func (c Context) SynchronizeStream(s Stream) error { return c.call(cuStreamSynchronize, uintptr(s)) }

// WaitEvent holds later work in s back until e has happened.
func (c Context) WaitEvent(s Stream, e Event) error {
	return c.call(cuStreamWaitEvent, uintptr(s), uintptr(e), 0)
}

// NewEvent returns an event that keeps time.
func (c Context) NewEvent() (e Event, err error) {
	const flags = 0 // CU_EVENT_DEFAULT
	err = c.call(cuEventCreate, uintptr(unsafe.Pointer(&e)), flags)
	return e, err
}

// DestroyEvent frees e.
func (c Context) DestroyEvent(e Event) error { return c.call(cuEventDestroy, uintptr(e)) }

// Record makes e happen when the work now in s is done.
func (c Context) Record(e Event, s Stream) error {
	return c.call(cuEventRecord, uintptr(e), uintptr(s))
}

// SynchronizeEvent waits until e has happened.
func (c Context) SynchronizeEvent(e Event) error { return c.call(cuEventSynchronize, uintptr(e)) }

// Elapsed returns the time between two events that have happened.
func (c Context) Elapsed(start, end Event) (time.Duration, error) {
	var ms float32
	err := c.call(cuEventElapsedTime, uintptr(unsafe.Pointer(&ms)), uintptr(start), uintptr(end))
	return time.Duration(float64(ms) * float64(time.Millisecond)), err
}
