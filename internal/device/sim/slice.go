package sim

import (
	"encoding/binary"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// A slice of a buffer has a region of its own, so that its pointers tell their bounds even beside
// another slice of that buffer. Only the region differs from the buffer's own pointers. It is taken
// off wherever a pointer's number can be seen: in a comparison, a conversion and global memory.

// A slice is the part of whole from an offset up to the size of the object that stands for it. That
// object shares the data and pages of whole, and is never used beyond the check of bounds.
type slice struct {
	whole *object
	from  uint64
	shift uint64 // from the buffer's addresses to the slice's
}

// bind moves the launch's pointers to views into the regions of their slices.
func (m *Machine) bind(l *driver.Launch) error {
	for _, v := range l.Views {
		address := binary.LittleEndian.Uint64(l.Params[v.Offset:])
		if whole := m.objects[regionOf(address)]; whole != nil && v.Size < whole.size {
			s, err := m.sliceAt(whole, address, v.Size)
			if err != nil {
				return err
			}
			binary.LittleEndian.PutUint64(l.Params[v.Offset:], address+s.shift)
		}
	}
	return nil
}

// sliceAt returns the object for so many bytes from an address in whole. It lasts as long as whole.
func (m *Machine) sliceAt(whole *object, address uint64, size int) (*object, error) {
	start := middle(address, regionBits)
	bounds := [2]int{int(address - start), int(address-start) + size}
	if s := whole.slices[bounds]; s != nil {
		return s, nil
	}
	s := &object{space: whole.space, size: bounds[1], data: whole.data[:bounds[1]], pages: whole.pages, readOnly: whole.readOnly}
	own, err := m.place(s)
	if err != nil {
		return nil, err
	}
	if s.slice = (slice{whole, address - start, own - start}); whole.slices == nil {
		whole.slices = map[[2]int]*object{}
	}
	whole.slices[bounds] = s
	return s, nil
}

// unsliced returns the address as the host knows it.
func (m *Machine) unsliced(address uint64) uint64 {
	if region := regionOf(address); region >= firstObjectRegion && region < uint64(len(m.objects)) {
		return address - m.objects[region].shift
	}
	return address
}

func (c *compiler) unsliced(pointer reg) reg {
	m := c.machine
	return c.compute(func(d, x, y, _ *row, lo, hi int) {
		each(d, x, y, lo, hi, func(x, _ uint64) uint64 { return m.unsliced(x) })
	}, pointer)
}
