package cudriver

import "unsafe"

// TensorType is a CUtensorMapDataType.
type TensorType uintptr

// The types of a tensor's elements.
const (
	Uint8 TensorType = iota
	Uint16
	Uint32
	Int32
	Uint64
	Int64
	Float16
	Float32
	Float64
	BFloat16
)

// Tensor holds the arguments of cuTensorMapEncodeTiled, innermost axis first.
type Tensor struct {
	Type    TensorType
	Rank    int
	Address uint64
	Shape   [5]uint64
	// Strides are in bytes, from axis 1 on.
	Strides             [4]uint64
	Box, ElementStrides [5]uint32
	// Swizzle is 0, 32, 64 or 128 bytes, and L2Promotion 0, 64, 128 or 256.
	Swizzle, L2Promotion int
	FillNaN              bool
}

// EncodeTensorMap returns the CUtensorMap for t, which is not interleaved.
func (c Context) EncodeTensorMap(t *Tensor) (encoded [128]byte, err error) {
	if err := cuTensorMapEncodeTiled.present(); err != nil {
		return encoded, err
	}
	const align = 128 // 64 suffice up to CUDA 12
	room := new([len(encoded) + align]byte)
	var fill uintptr
	if t.FillNaN {
		fill = 1 // CU_TENSOR_MAP_FLOAT_OOB_FILL_NAN_REQUEST_ZERO_FMA
	}
	swizzle := map[int]uintptr{32: 1, 64: 2, 128: 3}[t.Swizzle]
	promotion := map[int]uintptr{64: 1, 128: 2, 256: 3}[t.L2Promotion]
	start := -uintptr(unsafe.Pointer(room)) % align // the call below puts room on the heap, where it stays
	err = c.call(cuTensorMapEncodeTiled, uintptr(unsafe.Pointer(&room[start])), uintptr(t.Type), uintptr(t.Rank), uintptr(t.Address),
		uintptr(unsafe.Pointer(&t.Shape)), uintptr(unsafe.Pointer(&t.Strides)), uintptr(unsafe.Pointer(&t.Box)),
		uintptr(unsafe.Pointer(&t.ElementStrides)), 0, swizzle, promotion, fill)
	copy(encoded[:], room[start:])
	return encoded, err
}
