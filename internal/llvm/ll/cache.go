package ll

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
)

// A cache hint is metadata on a load or store, with the hint's name in PTX.
const cacheName = "gonvvm.cache"

// CacheHint returns the attachment for a hint.
func CacheHint(hint string) *metadata.Attachment {
	return Attach(cacheName, &metadata.String{Value: hint})
}

// CacheHintOf returns the hint of n, or "" if it has none that suits it.
func CacheHintOf(n any) string {
	t := Attachment(n, cacheName)
	if t == nil || len(t.Fields) != 1 {
		return ""
	}
	if hint, ok := t.Fields[0].(*metadata.String); ok && CheckCacheHint(n, hint.Value) == nil {
		return hint.Value
	}
	return ""
}

// CheckCacheHint says why PTX has no form of the access n with that hint.
func CheckCacheHint(n any, hint string) *Diagnostic {
	allowed := []string{"cs", "cg", "L1::evict_last", "L1::no_allocate"}
	switch _, isStore := n.(*llir.InstStore); {
	case isStore:
		allowed = append(allowed, "wt")
	case Attachment(n, "invariant.load") == nil:
		allowed = append(allowed, "lu", "cv")
	}
	a, ok := AsAccess(n)
	if !ok || a.Atomic() || a.Volatile {
		return Errorf(RuleAccess, "a volatile or atomic access takes no cache hint").Fix("leave the hint out")
	}
	bits, space := Bits(a.Type), Space(TypeOf(a.Pointer))
	switch {
	case space != addrspace.Global && space != addrspace.Generic:
		return Errorf(RuleAccess, "%v memory has no cache to give a hint to", space).Fix("leave the hint out")
	case !slices.Contains(allowed, hint):
		return Errorf(RuleAccess, "the cache hint does not apply to this %s", Opcode(n)).Fix("see the documentation of ir.CacheHint")
	case !slices.Contains([]int{8, 16, 32, 64, 128}, bits), types.IsVector(a.Type) && (IsPointer(a.Type) || Bits(Scalar(a.Type)) < 8),
		a.Align != 0 && a.Align < bits/8:
		return Errorf(RuleAccess, "a cache hint needs one aligned access of 1 to 16 bytes, which this %s of %s is not", Opcode(n), TypeString(a.Type)).
			Fix("access the parts one by one")
	}
	return nil
}
