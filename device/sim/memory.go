package sim

import (
	"context"
	"errors"
	"sync"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

func (s *simulator) Alloc(size int, kind driver.Memory) (driver.Address, []byte, error) {
	address, host, err := s.Machine.Alloc(size, kind != driver.OnDevice)
	if errors.Is(err, driver.ErrOutOfMemory) && s.queue.drain() { // which may free some
		address, host, err = s.Machine.Alloc(size, kind != driver.OnDevice)
	}
	a := driver.Address(address)
	if host != nil {
		s.host.add(a, host)
	}
	return a, host, err
}

func (s *simulator) AllocAsync(size int, _ driver.Stream) (driver.Address, error) {
	a, _, err := s.Alloc(size, driver.OnDevice)
	return a, err
}

func (s *simulator) Free(a driver.Address) error {
	s.queue.add(piece{run: func() {
		s.host.remove(a)
		s.Machine.Free(uint64(a))
	}})
	return s.Flush()
}

func (s *simulator) FreeAsync(a driver.Address, _ int, in driver.Stream) error {
	s.note(in, s.queue.add(piece{run: func() { s.Machine.Free(uint64(a)) }}))
	return nil
}

func (s *simulator) Contains(a driver.Address, size int) error {
	return s.With(a, size, func([]byte) {})
}

func (s *simulator) FreeMemory() (int, error) { return s.Machine.FreeMemory(), nil }

func (s *simulator) SetLimit(l driver.Limit, bytes int) error {
	return s.inTurn(driver.Spin, func() error { return s.Machine.SetLimit(l, bytes) })
}

// inTurn runs f in the default stream, and waits for it without reporting faults. f does not run once that has returned.
func (s *simulator) inTurn(ctx context.Context, f func() error) error {
	var once sync.Once
	var result error
	defer once.Do(func() {})
	s.log.Queued(nil)
	s.finish(nil)
	if err := s.queue.wait(ctx, s.queue.add(piece{run: func() { once.Do(func() { result = f() }) }})); err != nil {
		return err
	}
	return result
}

func (s *simulator) Write(dst driver.Address, src []byte) error {
	return s.inTurn(driver.Spin, func() error {
		defer s.host.written(dst, len(src))
		return s.With(dst, len(src), func(to []byte) { copy(to, src) })
	})
}

func (s *simulator) Read(ctx context.Context, dst []byte, src driver.Address) error {
	return s.log.Wait(nil, func() error {
		return s.inTurn(ctx, func() error { return s.With(src, len(dst), func(from []byte) { copy(dst, from) }) })
	})
}

func (s *simulator) Transfer(t driver.Transfer, in driver.Stream) error {
	return s.submit(in, driver.Step{Transfer: t})
}

func (*simulator) CopyFrom(driver.Device, driver.Transfer) error { return errors.ErrUnsupported }
