package device

import (
	"sync/atomic"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// library is what a library of kernels needs and users do not. Package internal/device/library documents it.
type library struct{}

func init() { driver.Library = library{} }

func (library) Locate(buffer any) (*Device, uintptr, error) {
	r := buffer.(anyBuffer).region()
	if err := r.check(); err != nil {
		return nil, 0, err
	}
	if d := r.owner.dev; !r.owner.liveOn(d) {
		return nil, 0, r.with(func(driver.Device) error { return r.owner.refusal(d) }) // with says if the device has ended
	}
	return r.owner.dev, uintptr(r.address), nil
}

func (library) State(d *Device) *atomic.Value { return &d.library }

func (library) Check(d *Device, s *Stream) error {
	if stream, _ := s.parts(); stream != nil && !stream.liveOn(d) {
		return stream.refusal(d)
	}
	return nil
}

func (library) Scratch(d *Device, s *Stream, size int) (b *Buffer[byte], free func(), err error) {
	if s.records() {
		s = nil
	}
	if b, err = allocPooled[byte](d, s, size); err != nil {
		return nil, nil, err
	}
	if size > 0 {
		b.r.owner.pool.cleared = true
	}
	return b, func() { _ = b.FreeAsync(s) }, nil // a fault stays for the next wait
}

func (l library) Workspace(d *Device, s *Stream, size int) (b *Buffer[byte], err error) {
	if s.records() {
		if b, err = allocPooled[byte](d, nil, size); err == nil {
			l.After(s, func() { _ = b.FreeAsync(nil) }) // a fault stays for the next wait
		}
		return b, err
	}
	kept := &d.workspace
	if s != nil {
		kept = &s.workspace
	}
	if kept.Load() == nil {
		if b, err = allocPooled[byte](d, s, size); err == nil && !kept.CompareAndSwap(nil, b) {
			err = b.FreeAsync(s)
		}
	}
	return kept.Load(), err
}

func (library) After(s *Stream, release func()) {
	if !s.records() || !s.recording.keep(release) {
		release()
	}
}
