// Package maths gives the meaning of every intrinsic that only computes: all of
// libdevice, and the pure llvm.nvvm.* entries up to Hopper.
//
// What IEEE 754 or PTX defines exactly is the GPU's result bit for bit, but for the sign
// and payload of a NaN in f64. What the GPU approximates is the true value, rounded,
// which for f64 can be a step off. No result depends on the host's processor.
package maths

import (
	"math"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Func computes out from in. Each number is its bits, zero-extended to 64. A vector or
// several results are flattened in order, and an i1 is 0 or 1.
//
// A pointer that a function of libdevice only writes is not in in: its value follows
// the result in out, in the order of the parameters. The norm and rnorm functions take
// the count and then the elements, and nan takes nothing.
type Func func(out, in []uint64)

// Lookup finds the meaning of the catalogue's entry with the given full name.
//
// For an entry that is overloaded on floats, elem is the operand's scalar format and the
// Func handles one lane. For llvm.nvvm.flo.*, floatbits.Double stands for an i64 operand
// and anything else for an i32. Other entries ignore elem.
func Lookup(name string, elem floatbits.Format) (Func, bool) {
	entry, ok := intrinsics.Lookup(name)
	if !ok || entry.Name != name {
		return nil, false
	}
	var f Func
	if short, ok := strings.CutPrefix(name, "__nv_"); ok {
		f = libdevice(short, entry)
	} else if short, ok := strings.CutPrefix(name, "llvm.nvvm."); ok && entry.Effects == 0 {
		if _, ok := entry.On(target.SM90a); ok {
			f = nvvm(short, entry, elem)
		}
	}
	return f, f != nil
}

// FMA returns the bits of x*y+z in f, rounded once to nearest.
func FMA(f floatbits.Format, x, y, z uint64) uint64 {
	switch f { // the common cases, with no modifiers to look at
	case double:
		if r := math.FMA(math.Float64frombits(x), math.Float64frombits(y), math.Float64frombits(z)); !math.IsNaN(r) {
			return math.Float64bits(r)
		}
	case single:
		value := func(x uint64) float64 { return float64(math.Float32frombits(uint32(x))) }
		if r := twoSum(float64(value(x)*value(y)), value(z)).odd(); math.Abs(r) <= math.MaxFloat32 {
			return uint64(math.Float32bits(float32(r)))
		}
	}
	return mode{Format: f}.fma(x, y, z)
}

var (
	half   = floatbits.Half
	bfloat = floatbits.BFloat
	single = floatbits.Single
	double = floatbits.Double
)

// formatOf returns the format of a scalar or packed operand, and its lanes, which
// are 0 if it is no float.
func formatOf(o intrinsics.Operand) (f floatbits.Format, lanes int) {
	scalar, packed := strings.CutPrefix(o.Type, "v2")
	switch scalar {
	case "f16":
		f = half
	case "bf16":
		f = bfloat
	case "f32":
		f = single
	case "f64":
		f = double
	default:
		return f, 0
	}
	if packed {
		return f, 2
	}
	return f, 1
}

// unary, binary and ternary apply op to each lane of the operands.
func unary(lanes int, op func(x uint64) uint64) Func {
	return func(out, in []uint64) {
		for i := range lanes {
			out[i] = op(in[i])
		}
	}
}

func binary(lanes int, op func(x, y uint64) uint64) Func {
	return func(out, in []uint64) {
		for i := range lanes {
			out[i] = op(in[i], in[lanes+i])
		}
	}
}

func ternary(lanes int, op func(x, y, z uint64) uint64) Func {
	return func(out, in []uint64) {
		for i := range lanes {
			out[i] = op(in[i], in[lanes+i], in[2*lanes+i])
		}
	}
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
