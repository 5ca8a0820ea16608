package device

import (
	"cmp"
	"reflect"
	"slices"
	"sync"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// pooled is an allocation from the device's pool. Work that used the memory before may still be queued in its
// home, so any other stream is made to follow that. And the free is made to follow every stream that used it.
type pooled struct {
	dev     *Device
	address driver.Address
	size    int
	home    *Stream

	mu      sync.Mutex
	cleared bool // or overwritten; that waits for the first use
	escaped bool // any stream may use it
	guests  []*Stream
}

// AllocAsync returns a buffer of n zeros for later work in s, which cannot be nil. It takes the memory from a pool,
// which is far quicker than [Alloc]. The pool keeps what is freed until the device needs it or is closed.
func AllocAsync[T any](s *Stream, n int) (*Buffer[T], error) {
	if err := s.checkOwn(); err != nil {
		return nil, err
	}
	return allocPooled[T](s.res.dev, s, n)
}

func allocPooled[T any](d *Device, s *Stream, n int) (*Buffer[T], error) {
	r, err := newRegion(reflect.TypeFor[T](), n)
	if err != nil {
		return nil, err
	}
	stream, in := s.parts()
	if n == 0 {
		if err := d.with(func() error { return nil }, stream); err != nil {
			return nil, err
		}
		return Alloc[T](d, 0)
	}
	all := &struct { // in one allocation
		Buffer[T]
		resource
		pooled
	}{pooled: pooled{dev: d, size: r.size(), home: s}}
	p := &all.pooled
	err = d.with(func() (err error) {
		if p.address, err = d.impl.AllocAsync(p.size, in); err == nil {
			r.address, r.owner, all.pool = p.address, &all.resource, p
			d.adopt(r.owner, bufferResource, nil)
		}
		return err
	}, stream)
	if err != nil {
		return nil, err
	}
	all.r = r
	return &all.Buffer, nil
}

// FreeAsync ends a buffer from [AllocAsync] and its views, without waiting. Its memory returns to the pool after the work
// now in s, which may be nil, and after any other that uses it. For another buffer it is [Buffer.Free].
func (b *Buffer[T]) FreeAsync(s *Stream) error {
	if err := s.checkRuns(); err != nil {
		return err
	}
	if b == nil || b.r.isView || b.r.owner == nil || b.r.owner.pool == nil {
		return b.Free()
	}
	owner := b.r.owner
	if stream, _ := s.parts(); stream != nil && stream.dev != owner.dev {
		return stream.refusal(owner.dev)
	}
	return owner.closeBy(func() error { return owner.pool.freeIn(s) })
}

func (p *pooled) free() error { return cmp.Or(p.freeIn(nil), p.dev.impl.Flush()) }

func (p *pooled) freeIn(s *Stream) error {
	if p.escaped {
		s = nil
	}
	return s.orDefault(func(in driver.Stream) error {
		if in != nil {
			err := s.follow(p.home)
			for _, guest := range p.guests {
				err = cmp.Or(err, s.follow(guest))
			}
			if err != nil {
				return err
			}
		}
		return p.dev.impl.FreeAsync(p.address, p.size, in)
	})
}

// orDefault calls f with s, or with the default stream if s has been closed. That comes after all that s held.
func (s *Stream) orDefault(f func(driver.Stream) error) error {
	if s == nil || !s.res.life.enter() {
		return f(nil)
	}
	defer s.res.life.leave()
	return f(s.impl)
}

// useIn comes before work in s that uses r, and that may overwrite all of it.
func (r *region) useIn(s *Stream, overwrites bool) error {
	switch p := r.owner.pool; {
	case s.records():
		s.recording.add(r.owner)
	case p != nil:
		return p.useIn(s, overwrites && r.size() == p.size)
	}
	return nil
}

func (p *pooled) useIn(s *Stream, overwrites bool) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	isGuest := s != nil && s != p.home
	if !p.cleared && (!overwrites || isGuest) {
		if err := p.home.orDefault(p.clear); err != nil {
			return err
		}
	}
	if p.cleared = true; !isGuest || slices.Contains(p.guests, s) {
		return nil
	}
	if err := s.follow(p.home); err != nil {
		return err
	}
	known := len(p.guests)
	p.guests = slices.DeleteFunc(p.guests, func(guest *Stream) bool { return guest.res.ended.Load() })
	p.escaped, p.guests = p.escaped || len(p.guests) < known, append(p.guests, s)
	return nil
}

// escape comes before the address is given out. The zeros must then come before work in any stream.
func (p *pooled) escape() (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.cleared {
		err = p.clear(nil)
	}
	p.escaped, p.cleared = true, true
	return err
}

func (p *pooled) clear(in driver.Stream) error {
	return p.dev.impl.Transfer(driver.Transfer{Dst: p.address, Size: p.size, Unit: 1}, in)
}

// follow holds later work in s back until the work now in another stream is done.
func (s *Stream) follow(other *Stream) error {
	if s == other {
		return nil
	}
	return other.orDefault(s.impl.Follow)
}
