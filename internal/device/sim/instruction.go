package sim

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// instruction compiles inst and returns its result, if it has one.
func (c *compiler) instruction(inst llir.Instruction) []reg {
	if b, ok := ll.AsBinary(inst); ok {
		t := ll.Scalar(ll.TypeOf(*b.X))
		return c.byLanes([]value.Value{*b.X, *b.Y}, func(x ...[]reg) []reg {
			if b.Op.OnFloats() {
				return []reg{c.loosened(b.Flags != 0, ll.FormatOf(t), c.floatBinary(b.Op, ll.FormatOf(t), x[0][0], x[1][0]))}
			}
			return c.intBinary(b.Op, ll.Bits(t), x[0], x[1])
		})
	}
	if cast, ok := ll.AsCast(inst); ok {
		return c.cast(cast)
	}
	switch i := inst.(type) {
	case *llir.InstICmp:
		return c.byLanes([]value.Value{i.X, i.Y}, func(x ...[]reg) []reg {
			t := ll.Scalar(ll.TypeOf(i.X))
			if ll.IsPointer(t) {
				x = [][]reg{{c.unsliced(x[0][0])}, {c.unsliced(x[1][0])}}
			}
			return []reg{c.icmp(i.Pred, ll.Bits(t), x[0], x[1])}
		})
	case *llir.InstFCmp:
		return c.byLanes([]value.Value{i.X, i.Y}, func(x ...[]reg) []reg {
			return []reg{c.fcmp(i.Pred, ll.FormatOf(ll.Scalar(ll.TypeOf(i.X))), x[0][0], x[1][0])}
		})
	case *llir.InstFNeg:
		f := ll.FormatOf(ll.Scalar(ll.TypeOf(i.X)))
		return c.byLanes([]value.Value{i.X}, func(x ...[]reg) []reg { return c.intBinary(ll.Xor, 64, x[0], []reg{c.constant(f.Sign())}) })
	case *llir.InstSelect:
		cond, x, y := c.value(i.Cond), c.value(i.ValueTrue), c.value(i.ValueFalse)
		result := make([]reg, len(x))
		for k := range x {
			result[k] = c.choose(cond[k*len(cond)/len(x)], x[k], y[k])
		}
		return result
	case *llir.InstFreeze:
		return c.value(i.X)
	case *llir.InstCall:
		return c.call(i)
	case *llir.InstAlloca:
		return c.alloca(i)
	case *llir.InstGetElementPtr:
		return c.gep(i)
	case *llir.InstLoad, *llir.InstStore, *llir.InstAtomicRMW, *llir.InstCmpXchg:
		return c.memory(inst)
	case *llir.InstFence:
		if i.SyncScope != ll.ScopeThread {
			c.fence(i.Ordering, scopeOf(i.SyncScope))
		}
		return nil
	}
	return c.aggregate(inst)
}

func (c *compiler) choose(cond, x, y reg) reg {
	if x == y {
		return x
	}
	return c.computeAs(selecting, func(d, cond, x, y *row, lo, hi int) {
		for i := lo; i < hi; i++ {
			k := i & (warpSize - 1)
			d[k] = y[k] ^ (x[k]^y[k])&-cond[k]
		}
	}, cond, x, y)
}

// aggregate compiles the instructions that pick vectors, arrays and structs apart, or put them together.
func (c *compiler) aggregate(inst llir.Instruction) (result []reg) {
	switch i := inst.(type) {
	case *llir.InstExtractValue:
		first, end := c.memberRange(ll.TypeOf(i.X), i.Indices)
		return c.value(i.X)[first:end:end]
	case *llir.InstInsertValue:
		first, _ := c.memberRange(ll.TypeOf(i.X), i.Indices)
		result = slices.Clone(c.value(i.X))
		copy(result[first:], c.value(i.Elem))
	case *llir.InstExtractElement:
		x := c.value(i.X)
		n := len(x) / ll.Lanes(ll.TypeOf(i.X))
		result = slices.Clone(x[:n])
		for k := n; k < len(x); k++ {
			result[k%n] = c.chooseLane(i.Index, k/n, x[k], result[k%n])
		}
	case *llir.InstInsertElement:
		elem := c.value(i.Elem)
		for k, r := range c.value(i.X) {
			result = append(result, c.chooseLane(i.Index, k/len(elem), elem[k%len(elem)], r))
		}
	case *llir.InstShuffleVector:
		both := slices.Concat(c.value(i.X), c.value(i.Y))
		n := len(both) / (2 * ll.Lanes(ll.TypeOf(i.X)))
		for _, lane := range c.value(i.Mask) {
			result = append(result, both[int(c.known[lane])*n:][:n]...)
		}
	}
	return result
}

// chooseLane returns x where index is the given lane, and y elsewhere.
func (c *compiler) chooseLane(index value.Value, lane int, x, y reg) reg {
	at := c.value(index)[:1]
	if n, constant := c.known[at[0]]; !constant {
		return c.choose(c.icmp(enum.IPredEQ, 64, at, []reg{c.constant(uint64(lane))}), x, y)
	} else if n == uint64(lane) {
		return x
	}
	return y
}

// memberRange returns which registers of a value of type t hold one of its members.
func (c *compiler) memberRange(t types.Type, indices []uint64) (first, end int) {
	for _, i := range indices {
		if types.IsStruct(t) {
			for _, field := range ll.Parts(t)[:i] {
				first += len(c.widths(field))
			}
		} else {
			first += int(i) * len(c.widths(ll.Member(t, 0)))
		}
		t = ll.Member(t, int(i))
	}
	return first, first + len(c.widths(t))
}

func (c *compiler) gep(gep *llir.InstGetElementPtr) []reg {
	return c.byLanes(append([]value.Value{gep.Src}, gep.Indices...), func(x ...[]reg) []reg {
		address, offset, t := x[0][0], uint64(0), types.Type(types.NewArray(0, gep.ElemType))
		for i, index := range x[1:] {
			n, constant := c.known[index[0]]
			if types.IsStruct(t) {
				offset, t = offset+uint64(c.checker.Of(t).Offsets[n]), ll.Member(t, int(n))
				continue
			}
			t = ll.Member(t, 0)
			size, bits := uint64(c.checker.Of(t).Size), min(ll.Bits(ll.Scalar(ll.TypeOf(gep.Indices[i]))), 64)
			switch {
			case constant:
				offset += uint64(signed(n, bits)) * size
			case bits == 64:
				sum := indexed{address, index[0], size}
				address = c.compute(func(d, p, i, _ *row, lo, hi int) {
					each(d, p, i, lo, hi, func(p, i uint64) uint64 { return p + i*size })
				}, address, index[0])
				if !c.fixed[address] {
					c.indexed[address] = sum
				}
			default:
				address = c.compute(func(d, p, i, _ *row, lo, hi int) {
					each(d, p, i, lo, hi, func(p, i uint64) uint64 { return p + uint64(signed(i, bits))*size })
				}, address, index[0])
			}
		}
		if offset == 0 {
			return []reg{address}
		}
		return c.intBinary(ll.Add, 64, []reg{address}, []reg{c.constant(offset)})
	})
}
