package algo

import (
	"math"
	"slices"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// Random fills dst with the numbers of a Philox stream, as philox.New(seed, stream) gives them. A float32 or float64 is
// uniform from 0 up to 1, as from the Source's method of that name. Integers take the bits of its words, lowest first.
func Random[T Number](s *device.Stream, dst *device.Buffer[T], seed, stream uint64) error {
	return draw(&call{name: "Random", stream: s}, drawing{elementFor[T](), false}, dst, seed, stream)
}

// Normal is [Random] for the standard normal distribution. It gives the Source's NormFloat64, rounded to T.
func Normal[T ~float32 | ~float64](s *device.Stream, dst *device.Buffer[T], seed, stream uint64) error {
	return draw(&call{name: "Normal", stream: s}, drawing{elementFor[T](), true}, dst, seed, stream)
}

func draw[T any](c *call, p drawing, dst *device.Buffer[T], seed, stream uint64) error {
	n := use(c, "dst", dst).n
	c.need(!p.float || p.size >= 4, "there are no random floats of under 32 bits; draw float32 and convert them")
	if n > 0 {
		c.launch(p, nil, grid{blocks: min(ceilDiv(n, p.perBlock()*drawThreads), 1<<20), threads: drawThreads}, dst, n, seed, stream)
	}
	return c.end()
}

// Philox is philox.Block for a kernel that is written with package kernel.
func Philox(k *kernel.Builder, counter [4]kernel.U32, key [2]kernel.U32) [4]kernel.U32 {
	for range 10 {
		first, second := k.U32(0xD2511F53), k.U32(0xCD9E8D57)
		counter = [4]u32{
			counter[2].MulHigh(second).Xor(counter[1]).Xor(key[0]), counter[2].Mul(second),
			counter[0].MulHigh(first).Xor(counter[3]).Xor(key[1]), counter[0].Mul(first),
		}
		key = [2]u32{key[0].Add(k.U32(0x9E3779B9)), key[1].Add(k.U32(0xBB67AE85))}
	}
	return counter
}

const drawThreads = 256

type drawing struct {
	*element
	normal bool
}

// perBlock returns how many elements one block of Philox gives.
func (p drawing) perBlock() int {
	if p.normal {
		return 1
	}
	return widest / p.size
}

func (p drawing) define(m *ir.Module, _ *function) *ir.Func {
	var (
		dst             pointer
		n, seed, stream i64
	)
	params := slices.Concat(arg("dst", &dst), arg("n", &n), arg("seed", &seed), arg("stream", &stream))
	return define(m, "random", drawThreads, 0, params, func(k builder) {
		per := p.perBlock()
		for block := range k.GridStride(n.Add(k.long(per - 1)).Div(k.long(per))) {
			words := Philox(k.Builder, [4]u32(append(k.fromLong(block), k.fromLong(stream)...)), [2]u32(k.fromLong(seed)))
			x, first := p.shape(k, words[:]), block.Mul(k.long(per))
			to, left := k.global(dst, p.element).far(first), n.Sub(first)
			k.IfElse(left.Ge(k.long(per)).And(k.is(to.skew(), 0)), func() { store(k, to.p, per*p.size, per*p.size, x) }, func() {
				for i := range per {
					k.If(left.Gt(k.long(i)), func() { to.at(k.int(i)).set(x.bytes(k, i*p.size, p.size)) })
				}
			})
		}
	})
}

// shape turns a block's words into its elements.
func (p drawing) shape(k builder, words value) value {
	double := func(i int) kernel.F64 {
		return k.toLong(words[2*i : 2*i+2]).U64().Shr(k.int(11)).F64().Mul(k.F64(0x1p-53))
	}
	switch {
	case p.normal:
		radius := k.F64(1).Sub(double(0)).Log().Mul(k.F64(-2)).Sqrt()
		return k.bits(k.IR().Convert(kernel.ToIR(k.Builder, radius.Mul(double(1).Mul(k.F64(2*math.Pi)).Cos())), p.typ))
	case p.typ == ir.F64:
		return append(k.bits(kernel.ToIR(k.Builder, double(0))), k.bits(kernel.ToIR(k.Builder, double(1)))...)
	case p.typ == ir.F32:
		return words.each(func(_ int, word u32) u32 { return kernel.Bitcast[u32](word.Shr(k.int(8)).F32().Mul(k.F32(0x1p-24))) })
	}
	return words
}
