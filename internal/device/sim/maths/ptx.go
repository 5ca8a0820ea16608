package maths

import (
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// Instruction is an instruction of PTX that only computes. Each operand and result is one register.
type Instruction struct {
	Func
	In      []ptx.Type
	Results int
}

var b32, predicate = ptx.Type{Name: "b32", Bits: 32, Lanes: 1}, ptx.Type{Name: "pred", Bits: 1, Lanes: 1}

// Compute returns the meaning of an instruction with so many operands, and takes the modifiers that it
// understands. Func is nil if there is none.
func Compute(op string, types []ptx.Type, modifiers *ptx.Modifiers, operands int) Instruction {
	switch {
	case len(types) == 0 || slices.ContainsFunc(types, func(t ptx.Type) bool { return t.Bits > 64 }):
		return Instruction{}
	case op == "cvt" && modifiers.Flag("pack"):
		return convertAndPack(types, modifiers)
	case op == "cvt" && len(types) == 2:
		return convert(types[0], types[1], modifiers)
	case op == "slct" && len(types) == 2:
		return selectBySign(types[0], types[1], modifiers.Flag("ftz"))
	case (op == "dp4a" || op == "dp2a") && len(types) == 2:
		high, f := bit(modifiers.Take("lo", "hi") == "hi"), dot(int(op[2]-'0'), types[0].Signed(), types[1].Signed())
		if op == "dp4a" {
			return uniform(b32, 3, f)
		}
		return uniform(b32, 3, func(out, in []uint64) { f(out, []uint64{in[0], in[1], high, in[2]}) })
	case strings.HasPrefix(op, "v") && len(types) == 3:
		return video(op, types, modifiers)
	case len(types) != 1:
		return Instruction{}
	case types[0].Format().Fraction > 0:
		return floatInstruction(op, types[0], modifiers, operands)
	}
	return integerInstruction(op, types[0], modifiers)
}

// uniform returns an instruction with one result, and n operands of one type.
func uniform(t ptx.Type, n int, f Func) Instruction {
	return Instruction{f, slices.Repeat([]ptx.Type{t}, n), 1}
}

// packed is uniform for an f that works on one lane of t.
func packed(t ptx.Type, n int, f Func) Instruction {
	if t.Lanes == 1 || f == nil {
		return uniform(t, n, f)
	}
	bits := t.Lane().Bits
	return uniform(t, n, func(out, in []uint64) {
		var whole [3]uint64
		var result uint64
		copy(whole[:], in)
		for shift := 0; shift < t.Bits; shift += bits {
			for i := range in {
				in[i] = whole[i] >> shift & (1<<bits - 1)
			}
			f(out, in)
			result |= out[0] << shift
		}
		out[0] = result
	})
}

func takeMode(f floatbits.Format, modifiers *ptx.Modifiers) mode {
	r, _ := parseRounding(modifiers.Take("rn", "rna", "rz", "rm", "rp"))
	return mode{
		Format: f, rounding: r, ftz: modifiers.Flag("ftz"), sat: modifiers.Flag("sat"), relu: modifiers.Flag("relu"),
		satfinite: modifiers.Flag("satfinite"), keepNaN: modifiers.Flag("NaN"), xorsign: modifiers.Flag("xorsign") && modifiers.Flag("abs"),
	}
}

func floatInstruction(op string, t ptx.Type, modifiers *ptx.Modifiers, operands int) Instruction {
	m, n := takeMode(t.Format(), modifiers), 1
	switch op {
	case "add", "sub", "mul", "div", "min", "max":
		n = 2
	case "fma", "mad":
		op, n = "fma", 3
	case "copysign":
		return uniform(t, 2, binary(1, func(sign, x uint64) uint64 { return sign&m.Sign() | x&^m.Sign() }))
	case "testp":
		return uniform(t, 1, m.test(modifiers.Take("finite", "infinite", "number", "notanumber", "normal", "subnormal")))
	}
	m.ftz = m.ftz && (m.Format != double || slices.Contains(*modifiers, "approx"))
	switch modifiers.Flag("full"); {
	case t.Lane().Bits == 16 && m.rounding != nearest:
	case op == "tanh" && modifiers.Flag("approx"):
		return packed(t, 1, unary(1, m.curve(op)))
	case modifiers.Flag("approx"):
		return packed(t, n, approximation(op, m, 1))
	case (op == "min" || op == "max") && operands == 3 && t.Bits == 32:
		return uniform(t, 3, ternary(1, func(x, y, z uint64) uint64 { return m.pick(m.pick(x, y, op == "max"), z, op == "max") }))
	case op == "min" || op == "max":
		return packed(t, 2, floatOp("f"+op, m, 1))
	case n > 1 || op == "rcp" || op == "sqrt" || op == "abs" || op == "neg":
		return packed(t, n, floatOp(op, m, 1))
	}
	return Instruction{}
}

// test returns testp. It counts zero as normal.
func (m mode) test(class string) Func {
	if class == "" {
		return nil
	}
	return unary(1, func(x uint64) uint64 {
		size := x &^ m.Sign()
		subnormal := size != 0 && size&m.Inf() == 0
		switch class {
		case "finite", "normal":
			return bit(size < m.Inf() && (class == "finite" || !subnormal))
		case "infinite":
			return bit(size == m.Inf())
		case "subnormal":
			return bit(subnormal)
		}
		return bit(size > m.Inf() == (class == "notanumber"))
	})
}

func selectBySign(t, of ptx.Type, ftz bool) Instruction {
	m := mode{Format: single, ftz: ftz}
	return Instruction{ternary(1, func(x, y, z uint64) uint64 {
		if of.IsFloat() && m.value(z) >= 0 || !of.IsFloat() && int32(z) >= 0 {
			return x
		}
		return y
	}), []ptx.Type{t, t, of}, 1}
}
