package sim

import (
	"math/big"
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// intBinary computes on integers of so many bits. A shift by the width or more does what the GPU's does.
func (c *compiler) intBinary(op ll.BinaryOp, bits int, x, y []reg) []reg {
	if op == ll.UDiv || op == ll.SDiv || op == ll.URem || op == ll.SRem {
		c.checkDivisor(y)
	}
	switch {
	case bits > 64:
		return c.computeBig(bits, op == ll.SDiv || op == ll.SRem || op == ll.AShr, []int{bits}, func(n ...*big.Int) []*big.Int {
			return []*big.Int{bigBinary(op, bits, n[0], n[1])}
		}, x, y)
	case op == ll.And, op == ll.Mul:
		return []reg{c.computeAs(anding, intFormula(op, bits), x[0], y[0])}
	case op == ll.Or && bits == 1:
		return []reg{c.computeAs(oring, intFormula(op, bits), x[0], y[0])}
	}
	return []reg{c.compute(intFormula(op, bits), x[0], y[0])}
}

func intFormula(op ll.BinaryOp, bits int) formula {
	m := ones(bits)
	switch op {
	case ll.Add:
		return func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return (x + y) & m })
		}
	case ll.Sub:
		return func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return (x - y) & m })
		}
	case ll.Mul:
		return func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return x * y & m })
		}
	case ll.And:
		return func(d, x, y, _ *row, lo, hi int) { each(d, x, y, lo, hi, func(x, y uint64) uint64 { return x & y }) }
	case ll.Or:
		return func(d, x, y, _ *row, lo, hi int) { each(d, x, y, lo, hi, func(x, y uint64) uint64 { return x | y }) }
	case ll.Xor:
		return func(d, x, y, _ *row, lo, hi int) { each(d, x, y, lo, hi, func(x, y uint64) uint64 { return x ^ y }) }
	case ll.Shl:
		return func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return x << y & m })
		}
	case ll.LShr:
		return func(d, x, y, _ *row, lo, hi int) { each(d, x, y, lo, hi, func(x, y uint64) uint64 { return x >> y }) }
	case ll.AShr:
		return func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return uint64(signed(x, bits)>>y) & m })
		}
	// A divisor of zero is a fault where the division stands, but a warp may set one up beforehand.
	case ll.UDiv:
		return slow(func(x, y, _ uint64) uint64 { return x / max(y, 1) })
	case ll.URem:
		return slow(func(x, y, _ uint64) uint64 { return x % max(y, 1) })
	case ll.SDiv:
		return slow(func(x, y, _ uint64) uint64 { return uint64(signed(x, bits)/signed(max(y, 1), bits)) & m })
	default:
		return slow(func(x, y, _ uint64) uint64 { return uint64(signed(x, bits)%signed(max(y, 1), bits)) & m })
	}
}

func (c *compiler) checkDivisor(y []reg) {
	if slices.ContainsFunc(y, func(r reg) bool { return c.known[r] != 0 }) {
		return
	}
	c.act(quiet, 0, y, func(w *warp, s *step) {
		zero := w.lanes
		for _, r := range s.in {
			zero = zero.where(&w.regs[r], 0)
		}
		if zero != 0 {
			panic(w.fault(zero.first(), ruleUndefined, "test the divisor first", "divides by zero"))
		}
	})
}

func bigBinary(op ll.BinaryOp, bits int, x, y *big.Int) *big.Int {
	shift := uint(bits)
	if y.IsUint64() {
		shift = uint(min(y.Uint64(), uint64(bits)))
	}
	switch {
	case op == ll.Shl:
		return x.Lsh(x, shift)
	case op == ll.LShr || op == ll.AShr:
		return x.Rsh(x, shift)
	case op == ll.Add, op == ll.Sub, op == ll.Mul, op == ll.And, op == ll.Or, op == ll.Xor:
		return [...]func(x, y *big.Int) *big.Int{ll.Add: x.Add, ll.Sub: x.Sub, ll.Mul: x.Mul, ll.And: x.And, ll.Or: x.Or, ll.Xor: x.Xor}[op](x, y)
	case y.Sign() == 0:
		return y
	case op == ll.UDiv || op == ll.SDiv:
		return x.Quo(x, y)
	}
	return x.Rem(x, y)
}

func (c *compiler) icmp(p enum.IPred, bits int, x, y []reg) reg {
	isSigned := p == enum.IPredSLT || p == enum.IPredSLE || p == enum.IPredSGT || p == enum.IPredSGE
	if p == enum.IPredSGT || p == enum.IPredUGT || p == enum.IPredSLE || p == enum.IPredULE {
		x, y = y, x
	}
	// What is left is x == y or x < y, or their opposite.
	equality := p == enum.IPredEQ || p == enum.IPredNE
	not := truth(p == enum.IPredNE || p == enum.IPredSGE || p == enum.IPredUGE || p == enum.IPredSLE || p == enum.IPredULE)
	switch sign := truth(isSigned) << (bits - 1); {
	case bits > 64:
		return c.computeBig(bits, isSigned, []int{1}, func(n ...*big.Int) []*big.Int {
			return []*big.Int{big.NewInt(int64(not ^ truth(n[0].Cmp(n[1]) == int(truth(equality))-1)))}
		}, x, y)[0]
	case equality:
		return c.compute(func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return truth(x == y) ^ not })
		}, x[0], y[0])
	default:
		return c.compute(func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, y uint64) uint64 { return truth(x^sign < y^sign) ^ not })
		}, x[0], y[0])
	}
}

// computeBig is the slow way for integers of any width: f takes the values of operands of so
// many bits, and its results are cut to the given widths.
func (c *compiler) computeBig(bits int, isSigned bool, results []int, f func(n ...*big.Int) []*big.Int, operands ...[]reg) []reg {
	words, total := wordsFor(bits), 0
	for _, width := range results {
		total += wordsFor(width)
	}
	return c.computeWords(total, slices.Concat(operands...), func(out, in []uint64) {
		var values []*big.Int
		for operand := range slices.Chunk(in, words) {
			values = append(values, bigOf(operand, bits, isSigned))
		}
		for i, x := range f(values...) {
			putBig(out[:wordsFor(results[i])], x, results[i])
			out = out[wordsFor(results[i]):]
		}
	})
}

func wordsFor(bits int) int { return (bits + 63) / 64 }

func bigOf(words []uint64, bits int, isSigned bool) *big.Int {
	x := new(big.Int)
	for _, word := range slices.Backward(words) {
		x.Or(x.Lsh(x, 64), new(big.Int).SetUint64(word))
	}
	if isSigned && x.Bit(bits-1) == 1 {
		x.Sub(x, power(bits))
	}
	return x
}

// putBig stores the low bits of x, which it changes.
func putBig(words []uint64, x *big.Int, bits int) {
	low := new(big.Int)
	for i := range words {
		words[i] = low.And(x, low.SetUint64(ones(min(bits-64*i, 64)))).Uint64()
		x.Rsh(x, 64)
	}
}

func power(n int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n)) }

// clamp returns the integer of so many bits that is nearest to x.
func clamp(x *big.Int, bits int, isSigned bool) *big.Int {
	least, end := new(big.Int), power(bits)
	if isSigned {
		least, end = least.Neg(power(bits-1)), power(bits-1)
	}
	switch {
	case x.Cmp(least) < 0:
		return least
	case x.Cmp(end) >= 0:
		return end.Sub(end, big.NewInt(1))
	}
	return new(big.Int).Set(x)
}
