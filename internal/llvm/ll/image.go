package ll

import (
	"math/big"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// HasOddLayout reports whether t holds an integer that does not fill its bytes, or
// that is wider than 128 bits. The back ends get the data of such types wrong.
func HasOddLayout(t types.Type) bool {
	if !IsAggregate(t) {
		bits := Bits(Scalar(t))
		return IsInt(t) && (bits&(bits-1) != 0 || bits > 128 || bits < 8 && !IsBool(t))
	}
	seen := map[types.Type]bool{}
	for pending := []types.Type{t}; len(pending) > 0; pending = pending[1:] {
		if t = pending[0]; !IsAggregate(t) && HasOddLayout(t) {
			return true
		}
		if IsAggregate(t) && !seen[t] {
			seen[t], pending = true, append(pending, Parts(t)...)
		}
	}
	return false
}

// HoldsAddress reports whether a constant has a part that only the loader can work out.
func HoldsAddress(c value.Value) (holds bool) {
	WalkConstant(c, func(v value.Value) {
		switch v.(type) {
		case *llir.Global, *llir.Func, *llir.Alias, constant.Expression:
			holds = true
		}
	})
	return holds
}

// Image writes the bytes of c, which holds no address, to the start of memory.
func (ls *Layouts) Image(memory []byte, c value.Value) {
	t := TypeOf(c)
	elems, _ := Elements(c)
	if text, ok := c.(*constant.CharArray); ok {
		copy(memory, text.X)
	} else if IsAggregate(t) {
		for i, e := range elems {
			ls.Image(memory[ls.OffsetOf(t, i):], e)
		}
	} else {
		bytes := scalarBits(c).Bytes()
		slices.Reverse(bytes)
		copy(memory, bytes)
	}
}

// scalarBits returns a scalar or vector as an unsigned number. Lanes have no padding.
func scalarBits(c value.Value) *big.Int {
	t, x := TypeOf(c), new(big.Int)
	if n, ok := c.(*constant.Int); ok {
		return x.Mod(n.X, x.Lsh(big.NewInt(1), uint(Bits(t))))
	}
	lanes, _ := Elements(c)
	for _, lane := range slices.Backward(lanes) {
		x.Or(x.Lsh(x, uint(Bits(Scalar(t)))), scalarBits(lane))
	}
	bits, _ := FloatBits(c)
	return x.Or(x, new(big.Int).SetUint64(bits))
}
