package device

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"unsafe"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// CopyFrom copies src, which is as long as b, to the device after earlier work.
// The caller may change src as soon as it returns.
func (b *Buffer[T]) CopyFrom(src []T) error {
	return b.region().with(func(impl driver.Device) error {
		if err := checkLengths(b.r.n, len(src)); err != nil || len(src) == 0 {
			return err
		}
		if err := b.r.useIn(nil, true); err != nil {
			return err
		}
		return impl.Write(b.r.address, bytesOf(src))
	})
}

// CopyTo waits for earlier work and copies b to dst, which is as long as b.
func (b *Buffer[T]) CopyTo(dst []T) error { return b.CopyToContext(driver.Spin, dst) }

// CopyToContext is to CopyTo as [Device.SynchronizeContext] is. Nothing uses dst once it has returned.
func (b *Buffer[T]) CopyToContext(ctx context.Context, dst []T) error {
	if err := b.region().check(); err != nil {
		return err
	}
	d := b.r.owner.dev
	return d.await(ctx, func() error {
		if err := cmp.Or(checkLengths(len(dst), b.r.n), b.r.useIn(nil, false)); err != nil {
			return err
		}
		if len(dst) == 0 {
			return d.impl.Synchronize(ctx)
		}
		return d.impl.Read(ctx, bytesOf(dst), b.r.address)
	}, b.r.owner)
}

// Download waits for earlier work and returns the elements in a new slice.
func (b *Buffer[T]) Download() ([]T, error) { return b.DownloadContext(driver.Spin) }

// DownloadContext is to Download as [Device.SynchronizeContext] is.
func (b *Buffer[T]) DownloadContext(ctx context.Context) ([]T, error) {
	data := make([]T, b.Len())
	if err := b.CopyToContext(ctx, data); err != nil {
		return nil, err
	}
	return data, nil
}

// Copy copies src to dst after earlier work. They are equally long and do not overlap. If they are on
// different devices, it comes after the work of both, and waits until it is done.
func Copy[T any](dst, src *Buffer[T]) error {
	if err := cmp.Or(dst.region().check(), src.region().check(), (*Stream)(nil).checkRecorder()); err != nil {
		return err
	}
	if dst.r.owner.dev == src.r.owner.dev {
		return CopyAsync(nil, dst, src)
	}
	return dst.r.with(func(to driver.Device) error {
		return src.r.with(func(from driver.Device) error {
			if err := checkLengths(dst.r.n, src.r.n); err != nil || src.r.n == 0 {
				return err
			}
			if err := cmp.Or(src.r.useIn(nil, false), dst.r.useIn(nil, false), from.Synchronize(driver.Spin)); err != nil {
				return err
			}
			return copyBetween(to, from, driver.Transfer{Dst: dst.r.address, Src: src.r.address, Size: src.r.size()})
		})
	})
}

func copyBetween(to, from driver.Device, t driver.Transfer) error {
	if err := to.CopyFrom(from, t); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	const piece = 16 << 20
	room := make([]byte, min(t.Size, piece))
	for at := 0; at < t.Size; at += piece {
		room = room[:min(t.Size-at, piece)]
		if err := from.Read(driver.Spin, room, t.Src+driver.Address(at)); err != nil {
			return err
		}
		if err := to.Write(t.Dst+driver.Address(at), room); err != nil {
			return err
		}
	}
	return nil
}

// CopyAsync queues a copy in s, which may be nil. The buffers are on its device, are equally long and do
// not overlap. To upload or download while kernels run, make one of them with [AllocPinned].
func CopyAsync[T any](s *Stream, dst, src *Buffer[T]) error {
	if err := src.region().check(); err != nil {
		return err
	}
	return dst.region().within(s, func() error {
		if err := checkLengths(dst.r.n, src.r.n); err != nil || src.r.n == 0 {
			return err
		}
		if dst.r.overlaps(&src.r) {
			return driver.Errorf(ErrArgument, "the two sides of a copy overlap; copy by way of another buffer")
		}
		if err := src.r.useIn(s, false); err != nil {
			return err
		}
		return dst.r.overwrite(s, driver.Transfer{Dst: dst.r.address, Src: src.r.address, Size: src.r.size()})
	}, src.r.owner)
}

// Clear sets every element to zero, after earlier work.
func (b *Buffer[T]) Clear() error { return b.region().fill(nil, []byte{0}) }

// FillAsync queues work in s, which may be nil, that sets every element to x.
func (b *Buffer[T]) FillAsync(s *Stream, x T) error {
	if err := b.region().check(); err != nil {
		return err
	}
	return b.r.fill(s, bytesOf([]T{x}))
}

// fill repeats a pattern. The device fills with up to four bytes, so a longer pattern is written once and then doubled.
func (r *region) fill(s *Stream, pattern []byte) error {
	return r.within(s, func() error {
		if r.n == 0 {
			return nil
		}
		unit := 4
		for len(pattern)%unit != 0 || r.address%driver.Address(unit) != 0 {
			unit /= 2
		}
		word := func(at, size int) driver.Transfer {
			padded := append(bytes.Clone(pattern[at:at+unit]), 0, 0, 0)
			return driver.Transfer{Dst: r.address + driver.Address(at), Size: size, Unit: unit, Word: binary.LittleEndian.Uint32(padded)}
		}
		if bytes.Equal(pattern[unit:], pattern[:len(pattern)-unit]) {
			return r.overwrite(s, word(0, r.size()))
		}
		var steps []driver.Transfer
		for at := 0; at < len(pattern); at += unit {
			steps = append(steps, word(at, unit))
		}
		for done := len(pattern); done < r.size(); done *= 2 {
			steps = append(steps, driver.Transfer{Dst: r.address + driver.Address(done), Src: r.address, Size: min(done, r.size()-done)})
		}
		return r.overwrite(s, steps...)
	}, nil)
}

// within calls f while r, s and another resource, which may be nil, are certain to stay open.
func (r *region) within(s *Stream, f func() error, other *resource) error {
	if err := cmp.Or(r.check(), s.checkRecorder()); err != nil {
		return err
	}
	stream, _ := s.parts()
	return r.owner.dev.with(f, r.owner, stream, other)
}

// overwrite queues transfers that write all of r.
func (r *region) overwrite(s *Stream, transfers ...driver.Transfer) error {
	err := r.useIn(s, true)
	for _, t := range transfers {
		switch _, in := s.parts(); {
		case err != nil:
		case s.records():
			s.recording.add(r.owner, driver.Step{Transfer: t})
		default:
			err = r.owner.dev.impl.Transfer(t, in)
		}
	}
	return err
}

func checkLengths(dst, src int) error {
	if dst != src {
		return driver.Errorf(ErrArgument, "cannot copy %d elements to %d; slice the longer side", src, dst)
	}
	return nil
}

func bytesOf[T any](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), len(s)*int(unsafe.Sizeof(s[0])))
}
