package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// cas is one compare-and-swap of a word, ordered like a. It returns the old value.
func (f *function) cas(a ll.Access, word, expected, desired value.Value) value.Value {
	if f.bareAtomSuffices(a) && !f.hidesWord(a) {
		return f.member(f.add(&llir.InstCmpXchg{
			Ptr: word, Cmp: expected, New: desired, SuccessOrdering: relaxed, FailureOrdering: relaxed, SyncScope: ll.ScopeDevice,
		}), 0)
	}
	t := ll.TypeOf(desired)
	return f.ptxMemory("atom"+f.qualifiers(a, enum.AtomicOrderingAcquireRelease)+".cas.b"+width(t)+" $0, [$1], $2, $3;", t, word, expected, desired)
}

// hidesWord reports whether the word around a narrower value must be reached through inline PTX.
func (f *function) hidesWord(a ll.Access) bool {
	return ll.Bits(a.Type) < 32 && f.avoids(workaround.SubwordAtomic)
}

// casLoop replaces the value at a by update of it, and returns the old one. A
// value of 8 or 16 bits is replaced within the 32-bit word around it.
func (f *function) casLoop(a ll.Access, update func(old value.Value) value.Value) value.Value {
	narrow, wordType := ll.Int(ll.Bits(a.Type)), ll.Int(max(ll.Bits(a.Type), 32))
	var word, shift, first, old value.Value
	if narrow == wordType {
		word = f.pointerTo(wordType, a.Pointer)
	} else {
		misalignment := f.immediate(ll.And, f.bits(a.Pointer), 3)
		word, shift = f.offset(wordType, a.Pointer, f.negate(misalignment)), f.immediate(ll.Shl, f.convert(misalignment, wordType, false), 3)
	}
	if f.hidesWord(a) {
		first = f.ptxMemory("ld.volatile"+spaceSuffix(word)+".b32 $0, [$1];", wordType, word)
	} else {
		first = f.emit(&llir.InstLoad{ElemType: wordType, Src: word, Volatile: true})
	}
	f.loop("cas", []value.Value{first}, func(s []value.Value) ([]value.Value, value.Value) {
		expected, field := s[0], s[0]
		if shift != nil {
			field = f.convert(f.binary(ll.LShr, expected, shift), narrow, false)
		}
		old = f.reinterpret(field, a.Type)
		desired := f.bits(update(old))
		if shift != nil {
			changed := f.convert(f.binary(ll.Xor, field, desired), wordType, false)
			desired = f.binary(ll.Xor, expected, f.binary(ll.Shl, changed, shift))
		}
		found := f.cas(a, word, expected, desired)
		return []value.Value{found}, f.icmp(enum.IPredEQ, found, expected)
	})
	return old
}

// applyAtomic computes what op stores. Subtractions have become additions.
func (f *function) applyAtomic(op enum.AtomicOp, old, x value.Value) value.Value {
	if binary, ok := map[enum.AtomicOp]ll.BinaryOp{
		enum.AtomicOpAdd: ll.Add, enum.AtomicOpFAdd: ll.FAdd, enum.AtomicOpAnd: ll.And, enum.AtomicOpOr: ll.Or, enum.AtomicOpXor: ll.Xor,
	}[op]; ok {
		return f.binary(binary, old, x)
	}
	if name, ok := map[enum.AtomicOp]string{
		enum.AtomicOpMin: "smin", enum.AtomicOpMax: "smax", enum.AtomicOpUMin: "umin", enum.AtomicOpUMax: "umax",
		enum.AtomicOpFMin: "minnum", enum.AtomicOpFMax: "maxnum",
		ll.AtomicFMinimum: "minimum", ll.AtomicFMaximum: "maximum", ll.AtomicUSubSat: "usub.sat",
	}[op]; ok {
		return f.builtin(name, old, x)
	}
	switch op {
	case enum.AtomicOpNAnd:
		return f.immediate(ll.Xor, f.binary(ll.And, old, x), -1)
	case ll.AtomicUIncWrap:
		return f.choose(f.icmp(enum.IPredUGE, old, x), like(x, 0), f.immediate(ll.Add, old, 1))
	case ll.AtomicUSubCond:
		return f.choose(f.icmp(enum.IPredUGE, old, x), f.binary(ll.Sub, old, x), old)
	case ll.AtomicUDecWrap:
		less := f.immediate(ll.Sub, old, 1)
		return f.choose(f.icmp(enum.IPredUGE, less, x), x, less)
	default:
		return x
	}
}
