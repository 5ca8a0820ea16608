package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// No back end has a form in IR for a cache hint, so such an access is inline PTX.

func (f *function) hintedAccess(inst llir.Instruction) (value.Value, bool) {
	hint := ll.CacheHintOf(inst)
	if hint == "" {
		return nil, false
	}
	if load, ok := inst.(*llir.InstLoad); ok {
		return f.hintedLoad(load, hint), true
	}
	return f.hintedStore(inst.(*llir.InstStore), hint), true
}

// hinted returns the qualifiers of an access through p.
func hinted(p value.Value, hint string) string {
	if ll.Space(ll.TypeOf(p)) == addrspace.Global {
		return ".global." + hint
	}
	return "." + hint
}

var fourWords = types.NewVector(4, types.I32)

func (f *function) hintedLoad(load *llir.InstLoad, hint string) value.Value {
	t, mnemonic := load.ElemType, "ld"+hinted(load.Src, hint)
	if ll.Attachment(load, "invariant.load") != nil && ll.Space(ll.TypeOf(load.Src)) == addrspace.Global {
		mnemonic = "ld.global.nc." + hint
	}
	if ll.Bits(t) < 128 {
		return f.reinterpret(f.ptxMemory(mnemonic+".b"+width(t)+" $0, [$1];", ll.Int(ll.Bits(t)), load.Src), t)
	}
	words := f.ptxMemory(mnemonic+".v4.b32 {$0, $1, $2, $3}, [$4];", types.NewStruct(types.I32, types.I32, types.I32, types.I32), load.Src)
	return f.reinterpret(f.build(fourWords, func(i int) value.Value { return f.member(words, i) }), t)
}

func (f *function) hintedStore(store *llir.InstStore, hint string) value.Value {
	t, mnemonic := ll.TypeOf(store.Src), "st"+hinted(store.Dst, hint)
	if ll.Bits(t) < 128 {
		return f.ptxMemory(mnemonic+".b"+width(t)+" [$0], $1;", types.Void, store.Dst, f.bits(store.Src))
	}
	words := f.reinterpret(store.Src, fourWords)
	return f.ptxMemory(mnemonic+".v4.b32 [$0], {$1, $2, $3, $4};", types.Void,
		store.Dst, f.member(words, 0), f.member(words, 1), f.member(words, 2), f.member(words, 3))
}
