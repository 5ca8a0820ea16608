package sim

import (
	"math"
	"math/big"
	"slices"

	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func (c *compiler) cast(cast ll.Cast) []reg {
	from, to := ll.Scalar(ll.TypeOf(*cast.From)), ll.Scalar(*cast.To)
	if cast.Op == ll.BitCast || cast.Op == ll.AddrSpaceCast {
		return c.repack(c.value(*cast.From), c.widths(ll.TypeOf(*cast.From)), c.widths(*cast.To))
	}
	return c.byLanes([]value.Value{*cast.From}, func(args ...[]reg) []reg {
		switch x := args[0]; cast.Op {
		case ll.SExt:
			return c.extend(x, ll.Bits(from), ll.Bits(to))
		case ll.FPTrunc, ll.FPExt:
			return []reg{c.convertFloat(x[0], ll.FormatOf(from), ll.FormatOf(to))}
		case ll.SIToFP, ll.UIToFP:
			return c.toFloat(x, ll.Bits(from), cast.Op == ll.SIToFP, ll.FormatOf(to))
		case ll.FPToSI, ll.FPToUI:
			return c.toInt(x[0], ll.FormatOf(from), ll.Bits(to), cast.Op == ll.FPToSI)
		case ll.PtrToInt:
			return c.repack([]reg{c.retag(c.unsliced(x[0]), ll.Space(from), false)}, []int{64}, c.widths(to))
		case ll.IntToPtr:
			return []reg{c.retag(c.repack(x, c.widths(from), []int{64})[0], ll.Space(to), true)}
		default:
			return c.repack(x, c.widths(from), c.widths(to))
		}
	})
}

// repack deals the bits of x, whose registers have the widths from, out to registers of the
// widths to. Bits that are left over are dropped, and those that are missing are zero.
func (c *compiler) repack(x []reg, from, to []int) []reg { return c.repackAs(computing, x, from, to) }

func (c *compiler) repackAs(kind stepKind, x []reg, from, to []int) (result []reg) {
	if slices.Equal(from, to) {
		return x
	}
	i, used := 0, 0 // the next bit is bit used of x[i]
	for _, width := range to {
		word := c.constant(0)
		for filled := 0; filled < width && i < len(x); {
			n, down, up := min(width-filled, from[i]-used), used&63, filled&63
			if m := ones(n); filled == 0 && n == from[i] {
				word = x[i]
			} else {
				word = c.computeAs(kind, func(d, x, y, _ *row, lo, hi int) {
					each(d, x, y, lo, hi, func(sofar, x uint64) uint64 { return sofar | x>>(down&63)&m<<(up&63) })
				}, word, x[i])
			}
			if filled, used = filled+n, used+n; used == from[i] {
				i, used = i+1, 0
			}
		}
		result = append(result, word)
	}
	return result
}

// extend returns a signed integer in another width.
func (c *compiler) extend(x []reg, from, to int) []reg {
	if max(from, to) > 64 {
		return c.computeBig(from, true, []int{to}, func(n ...*big.Int) []*big.Int { return n }, x)
	}
	m := ones(to)
	return []reg{c.compute(func(d, x, y, _ *row, lo, hi int) {
		each(d, x, y, lo, hi, func(x, _ uint64) uint64 { return uint64(signed(x, from)) & m })
	}, x[0])}
}

func (c *compiler) convertFloat(x reg, from, to ll.Format) reg {
	if from == to {
		return x
	}
	return c.flushed(to, c.compute(slow(func(x, _, _ uint64) uint64 { return nearest(to, valueOf(from, x)) }), c.flushed(from, x)))
}

// exactBits is how many bits of an integer a float64 holds.
const exactBits = 53

func (c *compiler) toFloat(x []reg, bits int, isSigned bool, f ll.Format) []reg {
	return c.computeWords(1, x, func(out, in []uint64) {
		small := int64(in[0])
		if isSigned {
			small = signed(in[0], min(bits, 64))
		}
		if bits <= 64 && (isSigned || small >= 0) && -1<<exactBits < small && small < 1<<exactBits {
			out[0] = nearest(f, float64(small))
			return
		}
		exact := new(big.Float).SetInt(bigOf(in, bits, isSigned))
		rounded, _ := new(big.Float).SetPrec(uint(f.Fraction + 1)).Set(exact).Float64()
		out[0] = nearest(f, rounded)
	})
}

// toInt rounds toward zero. Like the GPU, it gives the nearest integer there is, and 0 for a NaN.
func (c *compiler) toInt(x reg, f ll.Format, bits int, isSigned bool) []reg {
	end := math.Ldexp(1, min(bits, 63)-1)
	return c.computeWords(wordsFor(bits), []reg{x}, func(out, in []uint64) {
		switch v := valueOf(f, in[0]); {
		case len(out) == 1 && v < end && (v >= 0 || isSigned && v >= -end):
			out[0] = uint64(int64(v)) & ones(bits)
		case math.IsNaN(v):
			clear(out)
		case math.IsInf(v, 0):
			putBig(out, clamp(new(big.Int).Lsh(big.NewInt(int64(math.Copysign(1, v))), uint(bits)), bits, isSigned), bits)
		default:
			whole, _ := big.NewFloat(v).Int(nil)
			putBig(out, clamp(whole, bits, isSigned), bits)
		}
	})
}
