package device

import (
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// TensorSpec is the shape of a tensor, and of the tiles that a kernel copies. Every
// slice lists the innermost axis first, as CUDA does: a row-major matrix has the
// Shape {columns, rows}.
type TensorSpec struct {
	_ struct{}

	// Shape is the number of elements along each of 1 to 5 axes.
	Shape []int
	// Strides is the distance in elements between neighbours along axes 1 and up, each
	// a multiple of 16 bytes. Nil means that the tensor is dense.
	Strides []int
	// Box is the extent of a tile: at most 256 along each axis, and a multiple of 16
	// bytes along the innermost.
	Box []int
	// Swizzle is the pattern of a tile in shared memory. Box[0] must fit its span.
	Swizzle target.Swizzle
	// ElementStrides makes a copy take only every nth element of the box along each
	// axis, for n from 1 to 8; along the innermost n is 1. Nil means all ones.
	ElementStrides []int
	// L2Promotion is the bytes that the L2 cache fetches at a time: 64, 128 or 256, or
	// 0 for no promotion.
	L2Promotion int
	// FillNaN reads floats outside the tensor as NaN instead of zero.
	FillNaN bool
}

// The limits of cuTensorMapEncodeTiled.
const (
	tensorUnit             = 16 // bytes, of which addresses, strides and rows are multiples
	maxRank                = 5
	maxBox                 = 256
	maxElementStride       = 8
	maxExtent        int64 = 1 << 32
	strideLimit      int64 = 1 << 40 // bytes
)

// complete checks s for a buffer of n elements and a block with so many bytes of shared
// memory, and fills in its defaults. It returns how many elements the tensor spans.
func (s *TensorSpec) complete(elem driver.Element, n, shared int) (span int, err error) {
	switch rank := len(s.Shape); {
	case rank < 1 || rank > maxRank:
		return 0, errors.Errorf("a tensor has 1 to %d axes, but Shape has %d", maxRank, rank)
	case len(s.Box) != rank:
		return 0, errors.Errorf("Shape has %d axes, but Box has %d; give a tile's extent along each", rank, len(s.Box))
	case len(s.Strides) != 0 && len(s.Strides) != rank-1:
		return 0, errors.Errorf("Shape has %d axes, so Strides needs %d entries, not %d; the innermost axis has none", rank, rank-1, len(s.Strides))
	case len(s.ElementStrides) != 0 && len(s.ElementStrides) != rank:
		return 0, errors.Errorf("Shape has %d axes, but ElementStrides has %d; give one for each", rank, len(s.ElementStrides))
	case !slices.Contains([]int{0, 64, 128, 256}, s.L2Promotion):
		return 0, errors.Errorf("L2Promotion is 0, 64, 128 or 256 bytes, not %d", s.L2Promotion)
	case s.FillNaN && elem.Kind != driver.Float && elem.Kind != driver.BFloat:
		return 0, errors.New("FillNaN needs floats of 16, 32 or 64 bits; leave it unset")
	case len(s.ElementStrides) == 0:
		s.ElementStrides = slices.Repeat([]int{1}, rank)
	}
	if span, err = s.completeStrides(elem.Size, n); err != nil {
		return 0, err
	}
	return span, s.checkBox(elem.Size, shared)
}

func (s *TensorSpec) completeStrides(size, n int) (span int, err error) {
	given := s.Strides
	s.Strides, span = nil, 1
	for axis, extent := range s.Shape {
		if extent < 1 || int64(extent) > maxExtent {
			return 0, errors.Errorf("Shape[%d] is %d, but an axis has 1 to 2^32 elements", axis, extent)
		}
		stride := span
		if axis > 0 {
			if len(given) > 0 {
				stride = given[axis-1]
			}
			if err := checkStride(axis, stride, size); err != nil {
				return 0, err
			}
			s.Strides = append(s.Strides, stride)
		}
		if n < span || extent-1 > (n-span)/stride {
			return 0, errors.Errorf("a tensor of shape %v does not fit in a buffer of %d elements; check Shape and Strides, "+
				"which list the innermost axis first", s.Shape, n)
		}
		span += (extent - 1) * stride
	}
	return span, nil
}

func checkStride(axis, stride, size int) error {
	switch {
	case stride < 1 || int64(stride) >= strideLimit/int64(size):
		return errors.Errorf("the stride of axis %d is %d elements, but it must be positive and below 2^40 bytes", axis, stride)
	case stride*size%tensorUnit != 0:
		return errors.Errorf("the stride of axis %d is %d bytes, which is not a multiple of %d; "+
			"pad the data to a multiple of %d elements, and set Strides", axis, stride*size, tensorUnit, tensorUnit/size)
	}
	return nil
}

func (s *TensorSpec) checkBox(size, shared int) error {
	tile := int64(size)
	for axis, extent := range s.Box {
		step := s.ElementStrides[axis]
		switch {
		case extent < 1 || extent > maxBox:
			return errors.Errorf("Box[%d] is %d, but a tile has 1 to %d elements along an axis", axis, extent, maxBox)
		case step < 1 || step > maxElementStride:
			return errors.Errorf("ElementStrides[%d] is %d, but it must be 1 to %d", axis, step, maxElementStride)
		case axis == 0 && step != 1:
			return errors.Errorf("ElementStrides[0] is %d, but the device cannot skip along the innermost axis; use 1", step)
		}
		tile *= int64((extent + step - 1) / step)
	}
	switch row := s.Box[0] * size; {
	case !slices.Contains([]target.Swizzle{target.NoSwizzle, target.Swizzle32, target.Swizzle64, target.Swizzle128}, s.Swizzle):
		return errors.Errorf("there is no swizzle of %d bytes; use target.NoSwizzle, Swizzle32, Swizzle64 or Swizzle128", s.Swizzle)
	case row%tensorUnit != 0:
		return errors.Errorf("Box[0] takes %d bytes, which is not a multiple of %d; use a multiple of %d elements", row, tensorUnit, tensorUnit/size)
	case s.Swizzle != target.NoSwizzle && row > int(s.Swizzle):
		return errors.Errorf("Box[0] takes %d bytes, but the swizzle spans %d; use at most %d elements, and copy several tiles",
			row, s.Swizzle, int(s.Swizzle)/size)
	case tile > int64(shared):
		return errors.Errorf("a tile of %v takes %d bytes, but a block has %d of shared memory; use a smaller Box", s.Box, tile, shared)
	}
	return nil
}
