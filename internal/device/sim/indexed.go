package sim

import (
	"math/bits"
	"unsafe"

	"github.com/gonvvm/gonvvm/addrspace"
)

// An indexed address is base + index*scale. A load or store takes those two registers first
// and adds them up itself, which saves a pass over the lanes.
type indexed struct {
	base, index reg
	scale       uint64
}

func (c *compiler) indexedOf(address reg) indexed {
	if sum, ok := c.indexed[address]; ok {
		return sum
	}
	return indexed{address, address, 0}
}

func (w *warp) addressesOf(s *step, scale uint64) *row {
	if scale == 0 {
		return &w.regs[s.in[0]]
	}
	each(&w.addresses, &w.regs[s.in[0]], &w.regs[s.in[1]], 0, warpSize, func(p, i uint64) uint64 { return p + i*scale })
	return &w.addresses
}

// moveWords is the short way for a whole warp to load or store 32 bits each in one object
// that is not checked for races. It gives up at anything else, and the long way starts again.
func (w *warp) moveWords(a *access, s *step, scale uint64, values *row) bool {
	base, index := &w.regs[s.in[0]], &w.regs[s.in[1]]
	first := base[0] + index[0]*scale
	o, start := w.window(first)
	if o == nil || o.pages != nil || o.space == addrspace.Local || regionOf(first) == sharedRegion && first>>rankShift&0xff != 0 || !a.mayUse(o) {
		return false
	}
	bytes := o.data[o.from:]
	if start += o.from; len(bytes) < 4 || o.from&(a.align-1) != 0 {
		return false
	}
	// Rotated, an offset that is not aligned is also too large, so one test does for both and
	// makes the unsafe access safe. Like the rest of the library, it takes the host as little-endian.
	data, turn := unsafe.Pointer(unsafe.SliceData(bytes)), -bits.TrailingZeros64(a.align)
	last := uint64(len(bytes)-4) >> -turn
	_, _ = base[0], values[0]
	if a.writes() {
		for i, x := range values {
			offset := base[i] + index[i]*scale - start
			if bits.RotateLeft64(offset, turn) > last {
				return false
			}
			*(*uint32)(unsafe.Add(data, offset)) = uint32(x)
		}
		return true
	}
	for i := range values {
		offset := base[i] + index[i]*scale - start
		if bits.RotateLeft64(offset, turn) > last {
			return false
		}
		values[i] = uint64(*(*uint32)(unsafe.Add(data, offset)))
	}
	return true
}

func (c *compiler) noteSum(sum, base, index reg, scale uint64) {
	if !c.fixed[sum] && scale != 0 {
		c.indexed[sum] = indexed{base, index, scale}
	}
}

// noteAddition is noteSum for PTX, which scales an index first.
func (c *compiler) noteAddition(sum, x, y reg) {
	for _, pair := range [][2]reg{{x, y}, {y, x}} {
		if scaled, ok := c.indexed[pair[1]]; ok && scaled.base == c.constant(0) {
			c.noteSum(sum, pair[0], scaled.index, scaled.scale)
			return
		}
	}
	c.noteSum(sum, x, y, 1)
}
