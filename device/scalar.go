package device

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"reflect"
	"unsafe"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/minifloat"
)

// scalar is a Go number or bool.
type scalar struct {
	class class
	size  int
	bits  uint64 // sign-extended if it is signed
	// plain marks int, uint and float64. Constants get such types, so they go by
	// their value rather than their width.
	plain bool
}

// scalarOf recognises the predeclared types without reflection.
func scalarOf(arg any) (s scalar, ok bool) {
	switch x := arg.(type) {
	case int:
		return scalar{signedClass, 8, uint64(x), true}, true
	case int8:
		return scalar{signedClass, 1, uint64(x), false}, true
	case int16:
		return scalar{signedClass, 2, uint64(x), false}, true
	case int32:
		return scalar{signedClass, 4, uint64(x), false}, true
	case int64:
		return scalar{signedClass, 8, uint64(x), false}, true
	case uint:
		return scalar{unsignedClass, 8, uint64(x), true}, true
	case uint8:
		return scalar{unsignedClass, 1, uint64(x), false}, true
	case uint16:
		return scalar{unsignedClass, 2, uint64(x), false}, true
	case uint32:
		return scalar{unsignedClass, 4, uint64(x), false}, true
	case uint64:
		return scalar{unsignedClass, 8, x, false}, true
	case minifloat.BFloat16:
		return scalar{bfloatClass, 2, uint64(x), false}, true
	case minifloat.Float16:
		return scalar{floatClass, 2, uint64(x), false}, true
	case float32:
		return scalar{floatClass, 4, uint64(math.Float32bits(x)), false}, true
	case float64:
		return scalar{floatClass, 8, math.Float64bits(x), true}, true
	case bool:
		s = scalar{class: boolClass, size: 1}
		if x {
			s.bits = 1
		}
		return s, true
	}
	return scalar{}, false
}

// putWord is a short cut past [scalar.put] for the commonest arguments, where they need no
// conversion. It reports whether arg was one of them.
func putWord(dst []byte, l *layout, arg any) bool {
	var word uint64
	switch x := arg.(type) {
	case float32:
		if l.kind != ir.FloatKind || l.size != 4 {
			return false
		}
		word = uint64(math.Float32bits(x))
	case int32:
		if l.bits != 32 || l.size != 4 || x < 0 && l.unsigned {
			return false
		}
		word = uint64(x)
	case int:
		if l.bits != 8*l.size || x < 0 || l.size != 8 && (l.size != 4 || x > math.MaxInt32) {
			return false
		}
		word = uint64(x)
	default:
		return false
	}
	if l.size == 8 {
		binary.LittleEndian.PutUint64(dst, word)
	} else {
		binary.LittleEndian.PutUint32(dst, uint32(word))
	}
	return true
}

// scalarAt reads the scalar of type h at p. Every host that CUDA runs on is little-endian.
func scalarAt(h *hostType, p unsafe.Pointer) scalar {
	kind := h.goType.Kind()
	s := scalar{class: h.class, size: h.size, plain: kind == reflect.Int || kind == reflect.Uint || kind == reflect.Float64}
	for i, b := range unsafe.Slice((*byte)(p), h.size) {
		s.bits |= uint64(b) << (8 * i)
	}
	if unused := 64 - 8*h.size; h.class == signedClass {
		s.bits = uint64(int64(s.bits<<unused) >> unused)
	}
	return s
}

// put writes s to dst as a value of l. If it cannot, why says what is wrong with the
// value, or is empty when the type is wrong.
func (s scalar) put(dst []byte, l *layout) (ok bool, why string) {
	switch {
	case s.plain && l.kind == ir.FloatKind:
		s, why = s.asFloat(l)
	case s.plain && l.kind == ir.IntKind && l.bits > 1:
		s, why = s.asInt()
	case !standsFor(s.class, s.size, l):
		return false, ""
	}
	if why == "" && l.kind == ir.IntKind {
		why = s.checkRange(l)
	}
	if why != "" {
		return false, why
	}
	var fill uint64
	if s.class == signedClass {
		fill = uint64(int64(s.bits) >> 63)
	}
	for i := range l.size {
		dst[i] = byte(s.bits)
		s.bits = s.bits>>8 | fill<<56
	}
	return true, ""
}

// checkRange holds a number to the range that l was declared with. Where l has no sign,
// a Go int has the signed range: the device cannot tell 3e9 from a negative i32, and a
// length that wraps round is the likelier.
func (s scalar) checkRange(l *layout) (why string) {
	switch x := int64(s.bits); {
	case l.unsigned && s.class == signedClass && x < 0:
		return fmt.Sprintf("%d is negative, but the parameter is unsigned", x)
	case l.signed && (s.class != signedClass || x >= 0) && s.bits>>(l.bits-1) != 0:
		return fmt.Sprintf("%d does not fit, since the parameter is signed", s.bits)
	case l.bits >= 64, l.unsigned && s.bits>>l.bits == 0:
	case s.class != signedClass && s.bits>>l.bits != 0:
		return fmt.Sprintf("%d does not fit", s.bits)
	case s.class != signedClass || x>>(l.bits-1) == x>>63:
	case s.bits>>l.bits == 0:
		return fmt.Sprintf("%d fits only as an unsigned number; if that is meant, convert it to uint%d", x, 8*l.size)
	default:
		return fmt.Sprintf("%d does not fit", x)
	}
	return ""
}

// asInt converts a plain number exactly.
func (s scalar) asInt() (_ scalar, why string) {
	if s.class != floatClass {
		return s, ""
	}
	switch x := math.Float64frombits(s.bits); {
	case x != math.Trunc(x):
		return s, fmt.Sprintf("%v is not a whole number", x)
	case x < math.MinInt64 || x >= -math.MinInt64:
		return s, fmt.Sprintf("%v does not fit", x)
	default:
		return scalar{class: signedClass, bits: uint64(int64(x))}, ""
	}
}

// asFloat converts a plain number: a float by rounding, and an integer exactly.
func (s scalar) asFloat(l *layout) (_ scalar, why string) {
	x, magnitude := math.Float64frombits(s.bits), s.bits
	switch s.class {
	case unsignedClass:
		x = float64(s.bits)
	case signedClass:
		if x = float64(int64(s.bits)); x < 0 {
			magnitude = -magnitude
		}
	}
	encoded, rounded := round(x, l)
	if math.IsInf(rounded, 0) && !math.IsInf(x, 0) {
		return s, fmt.Sprintf("%v is too large", x)
	}
	const float64Precision = 53
	if s.class != floatClass && (rounded != x || bits.Len64(magnitude)-bits.TrailingZeros64(magnitude) > float64Precision) {
		return s, "the integer would be rounded; if that is meant, convert it to float64"
	}
	return scalar{class: floatClass, bits: encoded}, ""
}

// round returns the float of type l nearest to x, ties to even.
func round(x float64, l *layout) (encoded uint64, value float64) {
	format := floatbits.Double
	switch {
	case l.isBFloat():
		format = floatbits.BFloat
	case l.size == 2:
		format = floatbits.Half
	case l.size == 4:
		format = floatbits.Single
	}
	encoded = format.Round(x)
	return encoded, format.Value(encoded)
}
