package typecheck

import (
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

func (c *Checker) cast(op ll.CastOp, from, to types.Type) *ll.Diagnostic {
	if f := c.Sized(to); f != nil {
		return f
	}
	hint := castHint(op, from, to)
	if hint == "" {
		return nil
	}
	return ll.Errorf(ll.RuleCasts, "cannot %s %s to %s", op, str(from), str(to)).Fix("%s", hint)
}

// castHint returns the remedy for an illegal cast, and "" for a legal one.
func castHint(op ll.CastOp, from, to types.Type) string {
	switch {
	case ll.Bits(from) == 0 || ll.Bits(to) == 0:
		return "casts work on scalars, vectors and pointers; convert a struct or array member by member"
	case op == ll.BitCast && !ll.IsPointer(from) && !ll.IsPointer(to):
		return unless(ll.Bits(from) == ll.Bits(to), "a bitcast keeps the number of bits; convert the value instead")
	case ll.Lanes(from) != ll.Lanes(to):
		return "both sides need the same number of lanes"
	case ll.IsPointer(from) && ll.IsPointer(to):
		return pointerCastHint(op, from, to)
	case ll.IsPointer(from):
		return unless(op == ll.PtrToInt && ll.IsInt(to), "a pointer becomes an integer, with ptrtoint")
	case ll.IsPointer(to):
		return unless(op == ll.IntToPtr && ll.IsInt(from), "an integer becomes a pointer, with inttoptr")
	}
	signed, unsigned := ll.Conversion(from, to, true), ll.Conversion(from, to, false)
	switch {
	case op == signed || op == unsigned:
		return ""
	case signed == 0:
		return "the two are equally wide"
	case signed == unsigned:
		return "use " + signed.String()
	}
	return "use " + signed.String() + " or " + unsigned.String()
}

func pointerCastHint(op ll.CastOp, from, to types.Type) string {
	a, b := ll.Space(from), ll.Space(to)
	switch {
	case a == b:
		return unless(op == ll.BitCast, "within one address space, use bitcast")
	case !a.CanCast(b):
		return a.String() + " and " + b.String() + " memory are disjoint: use a generic pointer to reach both, or copy the data"
	}
	return unless(op == ll.AddrSpaceCast, "only addrspacecast changes the address space")
}

func unless(ok bool, hint string) string {
	if ok {
		return ""
	}
	return hint
}
