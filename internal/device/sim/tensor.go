package sim

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// tensorMap is the simulator's own form of one. Its fields have the values that tensormap.replace gives them.
type tensorMap struct {
	Address                                   uint64
	Strides                                   [4]uint64 // in bytes
	Shape, Box, ElementStrides                [5]uint32
	LastAxis, Type, Interleave, Swizzle, Fill uint32
}

// tensorMapFields has the offset and the count of each field, by its name in PTX.
var tensorMapFields = map[string]struct{ offset, count uint64 }{
	"global_address": {0, 1}, "global_stride": {8, 4}, "global_dim": {40, 5}, "box_dim": {60, 5}, "element_stride": {80, 5},
	"rank": {100, 1}, "elemtype": {104, 1}, "interleave_layout": {108, 1}, "swizzle_mode": {112, 1}, "fill_mode": {116, 1},
}

// tensorTypes lists the values of Type. The hardware rounds the two kinds of tf32, which would follow.
var tensorTypes = strings.Fields("u8 u16 u32 s32 u64 s64 f16 f32 f32 f64 bf16")

// EncodeTensorMap describes a tensor that package device has checked.
func EncodeTensorMap(t *driver.Tensor) (encoded driver.TensorMap, err error) {
	name := fmt.Sprint(map[driver.ElementKind]string{driver.Unsigned: "u", driver.Signed: "s", driver.Float: "f", driver.BFloat: "bf"}[t.Element.Kind], 8*t.Element.Size)
	if !slices.Contains(tensorTypes, name) {
		name = fmt.Sprint("u", 8*t.Element.Size)
	}
	m := tensorMap{
		Address: uint64(t.Address), LastAxis: uint32(len(t.Shape) - 1), Type: uint32(slices.Index(tensorTypes, name)),
		Swizzle: uint32(bits.Len(uint(t.Swizzle) / 32)), Fill: uint32(truth(t.FillNaN)),
	}
	for i := range t.Shape {
		if m.Shape[i], m.Box[i], m.ElementStrides[i] = uint32(min(t.Shape[i], math.MaxInt32)), uint32(t.Box[i]), uint32(t.ElementStrides[i]); i > 0 {
			m.Strides[i-1] = uint64(t.Strides[i-1] * t.Element.Size)
		}
	}
	_, err = binary.Encode(encoded[:], binary.LittleEndian, m)
	return encoded, errors.WithStack(err)
}

func (in *ptxOp) tensorMapOp() []reg {
	if in.Flag("cp_fenceproxy") {
		in.Modifiers = nil
		read, write := in.newAccess(plainRead, addrspace.Shared, ll.TensorMapSize, bulkUnit), in.newAccess(plainWrite, addrspace.Global, ll.TensorMapSize, bulkUnit)
		operands := []reg{in.address(0, addrspace.Global), in.address(1, addrspace.Shared)}
		return in.collective(busy, "", 0, in.constant(uint64(allLanes)), operands, func(g *group) {
			g.orderLanes(allLanes)
			o, offset := g.locateOne(read, 0, g.in[1][0]) // the fields that are not used may be unwritten
			copy(g.write(write, 0, g.in[0][0]), o.data[offset:])
			g.orderLanes(allLanes)
		})
	}
	field := tensorMapFields[in.TakeFunc(func(name string) bool { return tensorMapFields[name].count > 0 })]
	in.require(field.count > 0 && in.Flag("replace") && in.Flag("tile") && in.Flag("b1024"))
	a, t, _ := in.access(true)
	if field.count > 1 {
		i := uint64(in.immediate(1))
		in.require(i < field.count)
		field.offset += i * uint64(t.Bits/8)
	}
	in.store(a, in.binary(ll.Add, 64, in.value(a.Pointer)[0], in.constant(field.offset)), []reg{in.operand(len(in.Operands)-1, t)})
	return nil
}

// tensorOperands adds the coordinates to the addresses of a copy. The one in global memory is that of a tensor map.
func (in *ptxOp) tensorOperands(b *bulkCopy, addresses []reg) []reg {
	b.axes = map[string]int{"1d": 1, "2d": 2, "3d": 3, "4d": 4, "5d": 5}[in.Take("1d", "2d", "3d", "4d", "5d")]
	b.tensorMap = in.newAccess(plainRead, addrspace.Generic, ll.TensorMapSize, ll.TensorMapAlign)
	inBox, inTensor, operand := b.write, b.read, 1
	if b.signal == nil {
		inBox, inTensor, operand = b.read, b.write, 0
	}
	in.require(b.axes > 0 && inTensor.space == addrspace.Global && len(in.leaves(operand)) == 1+b.axes)
	inBox.size, inTensor.align = bulkUnit, 1
	for _, l := range in.leaves(operand)[1:] {
		addresses = append(addresses, in.leaf(l, b32))
	}
	return addresses
}

func (w *warp) readTensorMap(b *bulkCopy, lane int, address uint64) (m tensorMap, element ptx.Type) {
	_, _ = binary.Decode(w.read(b.tensorMap, lane, address), binary.LittleEndian, &m) // there are bytes enough
	valid := int(m.LastAxis) == b.axes-1 && int(m.Type) < len(tensorTypes) && m.Interleave == 0 && m.Swizzle <= 3
	for i := range b.axes {
		valid = valid && m.Box[i]-1 < 256 && m.ElementStrides[i]-1 < 8
	}
	if valid {
		element, _ = ptx.ParseType(tensorTypes[m.Type])
	}
	if line := int(m.Box[0]) * element.Bits / 8; !valid || line%bulkUnit != 0 || m.Swizzle > 0 && line > bulkUnit<<m.Swizzle {
		panic(w.fault(lane, ruleUndefined, "make the map on the simulator, with no interleave and no tf32", "uses something that is no tensor map of %d axes", b.axes))
	}
	return m, element
}

// swizzled returns where the byte at an offset in a tile really lies. A line of the pattern has 16<<mode bytes.
func swizzled(offset, mode uint64) uint64 { return offset ^ (offset>>7&(1<<mode-1))<<4 }

// moveBox copies between a box in shared memory and the part of it that lies within the tensor.
func (b *bulkCopy) moveBox(w *warp, lane int, to, from uint64, corner []uint64) (bytes int) {
	loads := b.signal != nil
	box, mapAddress := to, from
	if !loads {
		box, mapAddress = from, to
	}
	m, element := w.readTensorMap(b, lane, mapAddress)
	size, first := int64(element.Bits/8), int64(int32(corner[0]))
	line := make([]byte, int64(m.Box[0])*size)
	lo, hi := min(max(-first, 0), int64(m.Box[0]))*size, min(int64(m.Shape[0])-first, int64(m.Box[0]))*size
	if !loads {
		hi = (hi + bulkUnit - 1) &^ (bulkUnit - 1) // the hardware goes on to the end of a row's last unit
	}
	pitch := uint64(max(len(line), bulkUnit<<m.Swizzle))
	const boxAlign = 128 // the swizzle goes by the address, so the hardware needs no more
	if box%boxAlign != 0 {
		panic(w.fault(lane, ruleAlignment, "align the box", "copies a box whose address in shared memory is not a multiple of %d", boxAlign))
	}
	for address, inside := range m.lines(corner) {
		address += uint64(first*size + lo)
		inside = inside && lo < hi
		if loads {
			if m.fill(line); inside {
				copy(line[lo:], w.read(b.read.sized(uint64(hi-lo)), lane, address))
			}
		}
		for at := 0; at < len(line); at += bulkUnit {
			chunk := swizzled(box+uint64(at), uint64(m.Swizzle))
			if loads {
				copy(w.write(b.write, lane, chunk), line[at:])
			} else if inside && lo < int64(at+bulkUnit) && int64(at) < hi {
				copy(line[at:], w.read(b.read, lane, chunk))
			}
		}
		if !loads && inside {
			b.put(w.write(b.write.sized(uint64(hi-lo)), lane, address), line[lo:hi], element)
		}
		box, bytes = box+pitch, bytes+len(line)
	}
	return bytes
}

// fill sets a line to what lies outside the tensor.
func (m *tensorMap) fill(line []byte) {
	const nan = 0x7ff7 // in floats of every width
	for at := 0; at < len(line); at += 2 {
		binary.LittleEndian.PutUint16(line[at:], uint16(nan*min(m.Fill, 1)))
	}
}

// lines yields the address in the tensor of each line of a box, and whether the tensor has that line.
func (m *tensorMap) lines(corner []uint64) iter.Seq2[uint64, bool] {
	return func(yield func(uint64, bool) bool) {
		var visit func(axis int, address uint64, inside bool) bool
		visit = func(axis int, address uint64, inside bool) bool {
			if axis == 0 {
				return yield(address, inside)
			}
			for i := uint32(0); i < m.Box[axis]; i += m.ElementStrides[axis] {
				at := uint64(int64(int32(corner[axis])) + int64(i))
				if !visit(axis-1, address+at*m.Strides[axis-1], inside && at < uint64(m.Shape[axis])) {
					return false
				}
			}
			return true
		}
		visit(len(corner)-1, m.Address, true)
	}
}
