package sim

import (
	"math"
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/device/sim/maths"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// arithmeticOp compiles an instruction that only computes. Those that kernels use most have formulas, and
// package maths has all the others.
func (in *ptxOp) arithmeticOp() []reg {
	switch in.Op.Op {
	case "mov":
		return in.move()
	case "selp":
		in.require(in.typ().Bits <= 64)
		return []reg{in.choose(in.operand(2, predicate), in.operand(0, in.typ()), in.operand(1, in.typ()))}
	case "setp", "set":
		return in.compare()
	}
	if quick := *in; len(in.types) > 0 && len(in.Results) == 1 {
		if r, ok := quick.formula(); ok {
			in.Modifiers = quick.Modifiers
			return []reg{r}
		}
	}
	meaning := maths.Compute(in.Op.Op, in.types, &in.Modifiers, len(in.Operands))
	in.require(meaning.Func != nil && len(meaning.In) == len(in.Operands))
	operands := make([]reg, len(meaning.In))
	for i, t := range meaning.In {
		operands[i] = in.operand(i, t)
	}
	kind := computing
	if in.Op.Op == "prmt" || in.Op.Op == "bfi" || in.Op.Op == "bfe" {
		kind = merging
	}
	if slices.Contains(in.Op.Modifiers, "approx") || slices.Contains(in.Op.Modifiers, "full") {
		meaning.Func = in.inexact(in.Op.Op+".approx", in.types[0].Format(), in.types[0].Lanes, meaning.Func)
	}
	results := in.computeWordsAs(kind, meaning.Results, operands, meaning.Func)
	if in.Op.Op == "cvt" && !slices.Contains(in.Op.Modifiers, "pack") || in.Op.Op == "bfe" {
		return in.fit(in.types[0], results...)
	}
	return results
}

// move also packs and unpacks.
func (in *ptxOp) move() []reg {
	t, from, to := in.typ(), len(in.leaves(0)), len(in.Results)
	if in.Take("v2", "v4") != "" {
		return in.vector(0, to, t)
	}
	in.require(len(in.Operands) == 1 && to > 0 && t.Bits%from == 0 && t.Bits%to == 0 && t.Bits <= 64*min(from, to))
	if from > 1 {
		t = ptx.Type{Bits: t.Bits / from, Lanes: 1}
	}
	return in.regroup(in.vector(0, from, t), t.Bits, to, from*t.Bits/to)
}

func (in *ptxOp) has(modifiers ...string) bool { return slices.Equal(in.Modifiers, modifiers) }

// formula compiles the instruction if it has one.
func (in *ptxOp) formula() (r reg, ok bool) {
	switch t := in.types[0]; {
	case t.Lanes > 1 || t.Bits > 64:
		return 0, false
	case in.Op.Op == "cvt" && len(in.types) == 2 && in.has() && !t.IsFloat() && !in.types[1].IsFloat() && in.types[1].Bits <= 64:
		from := in.types[1]
		if t.Bits <= from.Bits {
			return in.fit(t, in.operands(1, t)...)[0], true
		}
		if r = in.operands(1, from)[0]; from.Signed() {
			r = in.extend([]reg{r}, from.Bits, t.Bits)[0]
		}
		return in.fit(t, r)[0], true
	case len(in.types) > 1:
		return 0, false
	case t.Name == "f32" || t.Name == "f64":
		return in.floatFormula(t)
	case t.IsFloat():
		return 0, false
	default:
		return in.integerFormula(t)
	}
}

func (in *ptxOp) floatFormula(t ptx.Type) (r reg, ok bool) {
	f := t.Format()
	if in.Flag("rn"); !in.has() {
		return 0, false
	}
	switch op := in.Op.Op; op {
	case "add", "sub", "mul", "div":
		x := in.operands(2, t)
		return in.floatBinary(map[string]ll.BinaryOp{"add": ll.FAdd, "sub": ll.FSub, "mul": ll.FMul, "div": ll.FDiv}[op], f, x[0], x[1]), true
	case "fma", "mad":
		return in.compute(slow(func(x, y, z uint64) uint64 { return maths.FMA(f, x, y, z) }), in.operands(3, t)...), true
	case "neg":
		return in.binary(ll.Xor, 64, in.operands(1, t)[0], in.constant(f.Sign())), true
	case "abs":
		return in.binary(ll.And, 64, in.operands(1, t)[0], in.constant(f.Sign()-1)), true
	}
	return 0, false
}

func (in *ptxOp) integerFormula(t ptx.Type) (r reg, ok bool) {
	op := in.Op.Op
	half := in.Take("lo", "wide")
	if !in.has() || (half != "") != (op == "mul" || op == "mad") {
		return 0, false
	}
	switch op {
	case "add", "sub", "and", "or", "xor":
		x := in.operands(2, t)
		return in.binary(map[string]ll.BinaryOp{"add": ll.Add, "sub": ll.Sub, "and": ll.And, "or": ll.Or, "xor": ll.Xor}[op], t.Bits, x[0], x[1]), true
	case "mul", "mad":
		return in.multiply(t, half == "wide"), true
	case "div", "rem":
		if t.Name == "u32" { // which loops count their rounds with
			return in.compute(divideWords(op == "rem"), in.operands(2, t)...), true
		}
	case "not":
		return in.binary(ll.Xor, t.Bits, in.operands(1, t)[0], in.constant(ones(t.Bits))), true
	case "neg":
		return in.binary(ll.Sub, t.Bits, in.constant(0), in.operands(1, t)[0]), true
	case "shl", "shr":
		shift := map[bool]ll.BinaryOp{false: ll.LShr, true: ll.AShr}[t.Signed()]
		if op == "shl" {
			shift = ll.Shl
		}
		return in.binary(shift, t.Bits, in.operand(0, t), in.operand(1, b32)), true
	case "min", "max":
		x := in.operands(2, t)
		return in.intIntrinsic(map[bool]string{false: "u", true: "s"}[t.Signed()]+op, t.Bits, t.Bits, [][]reg{x[:1], x[1:]})[0], true
	}
	return 0, false
}

// multiply compiles mul and mad, each as one step.
func (in *ptxOp) multiply(t ptx.Type, wide bool) (result reg) {
	sum, addend, from := t, in.constant(0), 64
	if wide {
		if sum.Bits *= 2; t.Signed() {
			from = t.Bits
		}
	}
	if in.require(sum.Bits <= 64); in.Op.Op == "mad" {
		addend = in.operand(2, sum)
	}
	m, x, y := ones(sum.Bits), in.operand(0, t), in.operand(1, t)
	if from == 64 && in.Op.Op == "mul" {
		result = in.binary(ll.Mul, sum.Bits, x, y)
	} else {
		result = in.compute(func(d, x, y, z *row, lo, hi int) {
			for i := lo; i < hi; i++ {
				k := i & (warpSize - 1)
				d[k] = (uint64(signed(x[k], from)*signed(y[k], from)) + z[k]) & m
			}
		}, x, y, addend)
	}
	if scale, constant := in.known[y]; constant && from == 64 && sum.Bits == 64 {
		in.noteSum(result, addend, x, scale)
	}
	return result
}

var (
	// The first of each pair is for signed integers.
	integerPredicates = map[string][2]enum.IPred{
		"eq": {enum.IPredEQ, enum.IPredEQ}, "ne": {enum.IPredNE, enum.IPredNE},
		"lt": {enum.IPredSLT, enum.IPredULT}, "le": {enum.IPredSLE, enum.IPredULE}, "gt": {enum.IPredSGT, enum.IPredUGT}, "ge": {enum.IPredSGE, enum.IPredUGE},
		"lo": {enum.IPredULT, enum.IPredULT}, "ls": {enum.IPredULE, enum.IPredULE}, "hi": {enum.IPredUGT, enum.IPredUGT}, "hs": {enum.IPredUGE, enum.IPredUGE},
	}
	floatPredicates = map[string]enum.FPred{
		"eq": enum.FPredOEQ, "ne": enum.FPredONE, "lt": enum.FPredOLT, "le": enum.FPredOLE, "gt": enum.FPredOGT, "ge": enum.FPredOGE, "num": enum.FPredORD,
		"equ": enum.FPredUEQ, "neu": enum.FPredUNE, "ltu": enum.FPredULT, "leu": enum.FPredULE, "gtu": enum.FPredUGT, "geu": enum.FPredUGE, "nan": enum.FPredUNO,
	}
)

// compare compiles setp and set. Each lane of a pair has a result; the second result of a scalar is its opposite.
func (in *ptxOp) compare() []reg {
	in.require(len(in.types) == 1+int(truth(in.Op.Op == "set")) && in.types[len(in.types)-1].Bits <= 64)
	t := in.types[len(in.types)-1]
	lane, ftz, combine := t.Lane(), in.Flag("ftz"), map[string]ll.BinaryOp{"and": ll.And, "or": ll.Or, "xor": ll.Xor}[in.Take("and", "or", "xor")]
	name := in.TakeFunc(func(string) bool { return true })
	onIntegers, forIntegers := integerPredicates[name]
	onFloats, forFloats := floatPredicates[name]
	in.require(forFloats && t.Format().Fraction > 0 || forIntegers && !t.IsFloat())
	x, y := in.regroup([]reg{in.operand(0, t)}, t.Bits, t.Lanes, lane.Bits), in.regroup([]reg{in.operand(1, t)}, t.Bits, t.Lanes, lane.Bits)
	results := make([]reg, t.Lanes)
	for i := range results {
		if f := t.Format(); t.IsFloat() {
			results[i] = in.fcmp(onFloats, f, in.flushedIf(ftz, f, x[i]), in.flushedIf(ftz, f, y[i]))
		} else {
			results[i] = in.icmp(onIntegers[truth(!t.Signed())], lane.Bits, x[i:][:1], y[i:][:1])
		}
	}
	if len(in.Results) > t.Lanes {
		results = append(results, in.binary(ll.Xor, 1, results[0], in.constant(1)))
	}
	for i := 0; combine != 0 && i < len(results); i++ {
		results[i] = in.binary(combine, 1, results[i], in.operand(2, predicate))
	}
	if in.Op.Op == "setp" {
		return results
	}
	to := in.types[0]
	in.require(to.Bits >= 16 && to.Bits <= 32 && len(in.Results) == 1)
	yes := ones(to.Bits / t.Lanes)
	if to.Format().Fraction > 0 {
		yes = to.Format().Round(1)
	}
	for i, r := range results {
		results[i] = in.choose(r, in.constant(yes), in.constant(0))
	}
	return in.regroup(results, to.Bits/t.Lanes, 1, to.Bits)
}

// divideWords gives all ones for a divisor of zero, as the GPU does.
func divideWords(remainder bool) formula {
	return func(d, x, y, _ *row, lo, hi int) {
		each(d, x, y, lo, hi, func(x, y uint64) uint64 {
			switch a, b := uint32(x), uint32(y); {
			case b == 0:
				return math.MaxUint32
			case a < b:
				return x * truth(remainder)
			case remainder:
				return uint64(a % b)
			default:
				return uint64(a / b)
			}
		})
	}
}
