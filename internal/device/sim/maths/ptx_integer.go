package maths

import (
	"math"
	"math/bits"
	"strings"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

func integerInstruction(op string, typ ptx.Type, modifiers *ptx.Modifiers) Instruction {
	t := integerOf(typ)
	if t.bits < 16 {
		return Instruction{}
	}
	switch op {
	case "add", "sub", "addc", "subc", "mad", "madc", "mad24":
		return addition(op, typ, modifiers)
	case "mul", "mul24":
		return uniform(typ, 2, t.product(op, modifiers).asFunc())
	case "div", "rem":
		return uniform(typ, 2, binary(1, t.divide(op == "rem")))
	case "min", "max":
		pick, relu := map[string]binaryOp{"min": t.min, "max": t.max}[op], modifiers.Flag("relu")
		return packed(typ, 2, binary(1, func(x, y uint64) uint64 {
			if x = pick(x, y); relu {
				return t.max(x, 0)
			}
			return x
		}))
	case "abs", "clz", "popc", "brev":
		return uniform(typ, 1, integerOp(op, t))
	case "sad":
		return uniform(typ, 3, integerOp(op, t))
	case "cnot":
		return uniform(typ, 1, unary(1, func(x uint64) uint64 { return bit(x == 0) }))
	}
	return bitInstruction(op, typ, modifiers)
}

type binaryOp func(x, y uint64) uint64

func (op binaryOp) asFunc() Func {
	if op == nil {
		return nil
	}
	return binary(1, op)
}

// product returns the half of a product that the modifiers name, or nil.
func (t integer) product(op string, modifiers *ptx.Modifiers) binaryOp {
	narrow := integer{24, t.signed}
	switch half, short := modifiers.Take("lo", "hi"), strings.HasSuffix(op, "24"); {
	case half == "":
		return nil
	case short && half == "hi":
		return func(x, y uint64) uint64 { return t.wrap(narrow.extend(x) * narrow.extend(y) >> 16) }
	case short:
		return t.mul24
	case half == "hi":
		return t.mulhi
	}
	return func(x, y uint64) uint64 { return t.wrap(x * y) }
}

// addition returns an instruction that ends with an addition. The carry comes last among the operands and the
// results. As in the hardware, a subtraction adds the complement, and so has a carry where it does not borrow.
func addition(op string, typ ptx.Type, modifiers *ptx.Modifiers) Instruction {
	t, subtracts, carriesIn, saturates := integerOf(typ), op[0] == 's', strings.HasSuffix(op, "c"), modifiers.Flag("sat")
	n, first := 2, binaryOp(func(x, _ uint64) uint64 { return x })
	if op[0] == 'm' {
		if n, first = 3, t.product(op, modifiers); first == nil {
			return Instruction{}
		}
	}
	result := packed(typ, n, func(out, in []uint64) {
		x, y, carry := first(in[0], in[1]), in[n-1], bit(subtracts)
		if subtracts {
			y = t.wrap(^y)
		}
		if carriesIn {
			carry = in[n]
		}
		total, overflow := bits.Add64(x, y, carry)
		if out[0] = t.wrap(total); saturates {
			out[0] = t.saturate(t.extend(x)+t.extend(y)+carry, integer{64, true})
		}
		if len(out) > 1 {
			out[1] = overflow | total>>t.bits
		}
	})
	if result.Results += int(bit(modifiers.Flag("cc"))); carriesIn {
		result.In = append(result.In, predicate)
	}
	if typ.Lanes > 1 && (carriesIn || result.Results > 1) {
		return Instruction{}
	}
	return result
}

// divide gives all ones for a divisor of zero, as the GPU does.
func (t integer) divide(remainder bool) binaryOp {
	return func(x, y uint64) uint64 {
		switch {
		case y == 0:
			return t.wrap(math.MaxUint64)
		case t.signed && remainder:
			return t.wrap(uint64(int64(t.extend(x)) % int64(t.extend(y))))
		case t.signed:
			return t.wrap(uint64(int64(t.extend(x)) / int64(t.extend(y))))
		case remainder:
			return x % y
		}
		return x / y
	}
}

func bitInstruction(op string, typ ptx.Type, modifiers *ptx.Modifiers) Instruction {
	t := integerOf(typ)
	switch op {
	case "bfind":
		fromTop := bit(modifiers.Flag("shiftamt"))
		return uniform(typ, 1, unary(1, func(x uint64) uint64 { return t.leading(x, fromTop) }))
	case "bfe":
		return Instruction{ternary(1, t.extract), []ptx.Type{typ, b32, b32}, 1}
	case "bfi":
		return Instruction{func(out, in []uint64) {
			field := t.wrap((1<<(in[3]&0xff) - 1) << (in[2] & 0xff))
			out[0] = in[1]&^field | in[0]<<(in[2]&0xff)&field
		}, []ptx.Type{typ, typ, b32, b32}, 1}
	case "lop3":
		return uniform(b32, 4, lookUpBits)
	case "fns":
		return uniform(b32, 3, bitOp(op, false))
	case "bmsk":
		return uniform(b32, 2, bitOp("bmsk."+modifiers.Take("clamp", "wrap"), false))
	case "szext":
		return uniform(b32, 2, bitOp(map[bool]string{false: "zext.", true: "sext."}[t.signed]+modifiers.Take("clamp", "wrap"), false))
	case "shf":
		return uniform(b32, 3, funnelShift(modifiers.Take("l", "r"), modifiers.Take("clamp", "wrap")))
	case "prmt":
		if selectors, ok := permutations[modifiers.Take("f4e", "b4e", "rc8", "ecl", "ecr", "rc16")]; ok {
			return uniform(b32, 3, ternary(1, permuteBy(selectors)))
		}
		return uniform(b32, 3, ternary(1, permute))
	}
	return Instruction{}
}

// extract is bfe. A signed field is filled with its last bit, or with that of x if it reaches beyond x.
func (t integer) extract(x, position, length uint64) uint64 {
	if position, length = position&0xff, length&0xff; t.signed {
		x = uint64(int64(t.extend(x)) >> position)
	} else {
		x >>= position
	}
	return t.wrap(integer{int(min(length, 64)), t.signed}.extend(x))
}

// lookUpBits is lop3.
func lookUpBits(out, in []uint64) {
	var result uint64
	for row := range uint64(8) {
		result |= -(in[3] >> row & 1) & (in[0] ^ (row>>2 - 1)) & (in[1] ^ (row>>1&1 - 1)) & (in[2] ^ (row&1 - 1))
	}
	out[0] = u32.wrap(result)
}

func funnelShift(direction, limit string) Func {
	if direction == "" || limit == "" {
		return nil
	}
	return ternary(1, func(low, high, n uint64) uint64 {
		if limit == "wrap" {
			n %= 32
		}
		if direction == "l" {
			return join(low, high) << min(n, 32) >> 32
		}
		return u32.wrap(join(low, high) >> min(n, 32))
	})
}

// video returns one of the instructions on two or four lanes, without selectors.
func video(name string, types []ptx.Type, modifiers *ptx.Modifiers) Instruction {
	op := map[string]func(x, y int64) int64{
		"vadd": func(x, y int64) int64 { return x + y }, "vsub": func(x, y int64) int64 { return x - y },
		"vmin": func(x, y int64) int64 { return min(x, y) }, "vmax": func(x, y int64) int64 { return max(x, y) },
		"vabsdiff": func(x, y int64) int64 { return max(x-y, y-x) },
		"vavrg":    func(x, y int64) int64 { return (x + y + int64(bit(x+y >= 0))) >> 1 },
	}[name[:len(name)-1]]
	width := map[byte]int{'2': 16, '4': 8}[name[len(name)-1]]
	if op == nil || width == 0 {
		return Instruction{}
	}
	to, a, b := integer{width, types[0].Signed()}, integer{width, types[1].Signed()}, integer{width, types[2].Signed()}
	then := modifiers.Take("sat", "add")
	return uniform(b32, 3, ternary(1, func(x, y, total uint64) (result uint64) {
		for shift := 0; shift < 32; shift += width {
			lane := uint64(op(int64(a.extend(x>>shift)), int64(b.extend(y>>shift))))
			if total += lane; then == "sat" {
				lane = to.saturate(lane, integer{64, true})
			}
			result |= to.wrap(lane) << shift
		}
		if then == "add" {
			return u32.wrap(total)
		}
		return result
	}))
}
