package lower

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/intrinsics"
)

// To LLVM, noalias also rules out other threads, so it deletes and moves accesses
// through such a pointer across barriers. The promise is therefore dropped where threads
// can hand the memory to each other. This reads the lowered code, so that lowering
// it again comes to the same answer.

// weakenNoAlias drops noalias from each pointer that may be written, in the functions
// that synchronise and in the calls of those.
func (l *lowering) weakenNoAlias() {
	if !l.promises {
		return
	}
	syncs := l.synchronising()
	var users uses
	weaken := func(p value.Value, attrs []llir.ParamAttribute) []llir.ParamAttribute {
		if info := ll.ParamInfoOf(ll.TypeOf(p), attrs); !info.NoAlias || info.ReadOnly {
			return attrs
		}
		if users == nil {
			users = usesIn(l.Funcs)
		}
		if users.onlyRead(p, map[value.Value]bool{}) {
			return attrs
		}
		return slices.DeleteFunc(slices.Clone(attrs), func(a llir.ParamAttribute) bool { return a == enum.ParamAttrNoAlias })
	}
	for f := range syncs {
		for _, p := range f.Params {
			p.Attrs = weaken(p, p.Attrs)
		}
		for n := range ll.Body(f) {
			call, ok := n.(*llir.InstCall)
			if !ok || !l.synchronises(call) && !syncs[ll.Callee(call)] {
				continue
			}
			for i, arg := range call.Args {
				if with, ok := arg.(*llir.Arg); ok {
					if with.Attrs = weaken(with.Value, with.Attrs); len(with.Attrs) == 0 {
						call.Args[i] = with.Value
					}
				}
			}
		}
	}
}

// synchronising returns the functions that can reach something that synchronises.
func (l *lowering) synchronising() map[*llir.Func]bool {
	syncs, callers := map[*llir.Func]bool{}, map[*llir.Func][]*llir.Func{}
	var found []*llir.Func
	mark := func(f *llir.Func) {
		if !syncs[f] {
			syncs[f], found = true, append(found, f)
		}
	}
	for _, f := range l.Funcs {
		for n := range ll.Body(f) {
			if syncs[f] || l.synchronises(n) {
				mark(f)
			} else if call, ok := n.(*llir.InstCall); ok {
				callers[ll.Callee(call)] = append(callers[ll.Callee(call)], f)
			}
		}
	}
	for ; len(found) > 0; found = found[1:] {
		for _, caller := range callers[found[0]] {
			mark(caller)
		}
	}
	return syncs
}

// synchronises reports whether n itself may order this thread's accesses against
// another's. Code that cannot be seen may.
func (l *lowering) synchronises(n ll.Node) bool {
	call, ok := n.(*llir.InstCall)
	if !ok {
		access, _ := ll.AsAccess(n)
		_, isFence := n.(*llir.InstFence)
		return isFence || access.Volatile || access.Ordered()
	}
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		return asm.SideEffect || strings.Contains(asm.Constraint, "~{memory}")
	}
	switch f := ll.Callee(call); {
	case f == nil:
		return true
	case typecheck.IsBuiltin(f):
		in, _ := l.checker.Lookup(f.GlobalName)
		return in == nil || strings.HasPrefix(in.Name, "llvm.nvvm.") && in.Effects&(intrinsics.Writes|intrinsics.Convergent) != 0
	default:
		return len(f.Blocks) == 0 && f.GlobalName != "vprintf" && f.GlobalName != "__assertfail"
	}
}

// onlyRead reports whether the pointer p, and each that is made from it, serves plain loads alone.
func (u uses) onlyRead(p value.Value, seen map[value.Value]bool) bool {
	if seen[p] {
		return true
	}
	seen[p] = true
	return !slices.ContainsFunc(u[p], func(n ll.Node) bool { return !u.reads(n, p, seen) })
}

func (u uses) reads(n ll.Node, p value.Value, seen map[value.Value]bool) bool {
	switch n := n.(type) {
	case *llir.InstLoad:
		return !n.Volatile && !n.Atomic
	case *llir.InstICmp:
		return true
	case *llir.InstGetElementPtr, *llir.InstBitCast, *llir.InstAddrSpaceCast, *llir.InstPhi, *llir.InstSelect:
		return u.onlyRead(n.(value.Value), seen)
	case *llir.InstStore:
		variable, ok := ll.Speller{Opaque: true}.Through(n.Dst).(*llir.InstAlloca)
		return ok && n.Dst != p && u.holdsOnlyRead(variable, seen)
	case *llir.InstCall:
		f := ll.Callee(n)
		for i, arg := range n.Args {
			switch {
			case f == nil:
				return false
			case ll.Bare(arg) != p:
			case i == 1 && (strings.HasPrefix(f.GlobalName, "llvm.memcpy") || strings.HasPrefix(f.GlobalName, "llvm.memmove")):
			case len(f.Blocks) == 0 || i >= len(f.Params) || !u.onlyRead(f.Params[i], seen):
				return false
			}
		}
		return true
	}
	return false
}

// holdsOnlyRead is onlyRead for all that is loaded from a variable, whose address must stay private.
func (u uses) holdsOnlyRead(variable value.Value, seen map[value.Value]bool) bool {
	return !slices.ContainsFunc(u[variable], func(n ll.Node) bool {
		switch n := n.(type) {
		case *llir.InstLoad:
			return !u.onlyRead(n, seen)
		case *llir.InstStore:
			return n.Src == variable
		case *llir.InstBitCast:
			return !u.holdsOnlyRead(n, seen)
		}
		return true
	})
}
