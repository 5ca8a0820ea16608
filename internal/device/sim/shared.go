package sim

import (
	"cmp"
	"maps"
	"slices"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/addrspace"
)

type sharedVariable struct {
	global *llir.Global // nil for memory that no variable defines
	name   string
	size   int
	offset int // of its start from the middle of its window
}

// dynamicShared is the variable that all those of no stated size stand for.
const dynamicShared = 0

func (p *Program) addShared(v sharedVariable) (address uint64) {
	p.shared = append(p.shared, v)
	return sharedAddress(len(p.shared)-1) + uint64(v.offset)
}

const reservedName = "the reserved shared memory"

// reservedShared returns the address of the memory that a block has for CUDA's own libraries. It starts as zeros.
func (c *compiler) reservedShared() uint64 {
	const name, size = reservedName, 1024
	if i := slices.IndexFunc(c.shared, func(v sharedVariable) bool { return v.name == name }); i >= 0 {
		return sharedAddress(i)
	}
	return c.addShared(sharedVariable{name: name, size: size})
}

// A matrix descriptor holds only so many bits of an address.
const descriptorBits = 18

// smallestTile is the size of the least matrix that a descriptor can stand for.
const smallestTile = 128

// placeShared returns offsets with which the low bits of an address tell the variables of each kernel apart.
// The dynamic memory starts at 0, and the others go down from the top.
func (p *Program) placeShared() map[*llir.Global]int {
	const align = 1024
	offsets := map[*llir.Global]int{}
	for _, name := range slices.Sorted(maps.Keys(p.kernels)) {
		top, used := 1<<descriptorBits, p.kernels[name].sharedUsed
		for _, i := range used {
			top = min(top, cmp.Or(offsets[p.shared[i].global], top))
		}
		for _, i := range used {
			if v := p.shared[i]; offsets[v.global] == 0 && smallestTile <= v.size && v.size+align < top {
				top = (top - v.size) &^ (align - 1)
				offsets[v.global] = top
			}
		}
	}
	return offsets
}

// fromDescriptor returns the address of which a descriptor has the low bits.
func (k *Kernel) fromDescriptor(low uint64) uint64 {
	for _, i := range k.sharedUsed {
		if v := k.program.shared[i]; v.offset > 0 && low-uint64(v.offset) < uint64(v.size) {
			return sharedAddress(i) + low
		}
	}
	return sharedAddress(dynamicShared) + low
}

// rankStride is how many windows lie between a variable's in two blocks, when its address is a number.
const rankStride = 240

// packsRanks reports whether such a number has room for the rank within 32 bits.
func (p *Program) packsRanks() bool { return len(p.shared) < rankStride }

// retag takes the region off a shared address that becomes a number, or puts it back. As on
// the GPU, such a number fits in 32 bits.
func (c *compiler) retag(x reg, space addrspace.Space, on bool) reg {
	const tag, stride = sharedRegion << regionBits, rankStride << sharedBits
	step := (1<<rankShift - stride) * truth(c.packsRanks()) // from one rank to the next, between the two forms
	switch {
	case space != addrspace.Shared:
		return x
	case on:
		return c.compute(func(d, x, y, _ *row, lo, hi int) {
			each(d, x, y, lo, hi, func(x, _ uint64) uint64 {
				if x-1 >= 1<<regionBits {
					return x
				}
				return tag + x + uint64(uint32(x)/stride)*step
			})
		}, x)
	}
	return c.compute(slow(func(x, _, _ uint64) uint64 {
		if regionOf(x) != sharedRegion {
			return x
		}
		return x - tag - (x>>rankShift&0xff)*step
	}), x)
}
