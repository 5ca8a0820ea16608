package algo

import (
	"slices"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

// digit returns that of a key for a pass. Floats are first mapped to integers in their order.
func (e *element) digit(k builder, key value, pass i32) i32 {
	if e.float {
		key = k.bits(e.floatRank(k, e.integer(k, key)))
	}
	if len(key) == 1 {
		return kernel.PermuteBytes(key[0], k.U32(0), pass.U32().Or(k.U32(0x4440))).I32()
	}
	return kernel.PermuteBytes(key[0], key[1], pass.U32()).I32().And(k.int(radix - 1))
}

// census finds where the first key with each digit goes, in every pass.
type census struct {
	*element
	tally
}

func (p census) define(m *ir.Module, _ *function) *ir.Func {
	var (
		offsets kernel.Global[u64]
		stride  i32 // from one pass to the next
		keys    pointer
		n       i64
		flips   u64
	)
	params := slices.Concat(arg("offsets", &offsets), arg("stride", &stride), arg("keys", &keys), arg("n", &n), arg("flips", &flips))
	return define(m, "census", tallyThreads, 0, params, func(k builder) {
		total := p.count(k, k.global(keys, p.element), n, func(key value, add func(i32)) {
			for pass := range p.size {
				add(p.digit(k, key, k.int(pass)).Add(k.int(pass * radix)))
			}
		})
		// The sum of the blocks' scans is the scan of their sum. Each 256 threads take one pass.
		place, starts := k.ThreadX().And(k.int(radix-1)), kernel.NewShared[u32](k.Builder, "starts", tallyThreads/radix)
		for first := 0; first < p.size; first += tallyThreads / radix {
			group := k.ThreadX().Div(k.int(radix))
			pass := group.Add(k.int(first)).Min(k.int(p.size - 1))
			digit := place.Xor(flips.Shr(pass.Mul(k.int(8))).I32().And(k.int(radix - 1)))
			before, _ := kernel.BlockExclusiveScan(k.Builder, total(pass.Mul(k.int(radix)).Add(digit)), k.U32(0), u32.Add)
			k.If(k.is(place, 0), func() { starts.Store(group, before) })
			k.Barrier()
			k.If(group.Lt(k.int(p.size-first)), func() {
				offsets.AtomicAdd(pass.Mul(stride).Add(place), before.Sub(starts.Load(group)).U64())
			})
		}
	})
}
