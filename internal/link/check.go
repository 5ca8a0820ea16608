package link

import (
	"fmt"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// rule marks the diagnostics about modules that do not fit together.
const rule = "link"

// Check finds what a linker would report without a position, or not at all: a use with
// the wrong type becomes undefined behaviour, and is deleted in silence. open is set if
// code that was not seen may define more.
func (t *Table) Check(open bool) (ds ir.Diagnostics) {
	if len(t.units) == 1 {
		return nil
	}
	private := map[string]symbol{}
	for _, u := range t.units {
		open = open || u.Module == nil
		for s := range u.symbols() {
			if ll.IsLocal(s.linkage) {
				private[s.name] = s
			}
		}
	}
	var c checker
	for _, u := range t.units {
		for s := range u.symbols() {
			winner, known := t.winners[s.name]
			hidden, isHidden := private[s.name]
			g, isVariable := s.node.(*llir.Global)
			switch {
			case ll.IsLocal(s.linkage), winner.node == s.node:
			case known && s.defined && isStrong(s.linkage) && s.rank() == winner.rank():
				ds = append(ds, u.Module.Diagnose(s.node, rule, fmt.Sprintf("%s is also defined at %v", s.name, winner), "rename one, or link only one of them"))
			case known && !c.fits(s.node, winner.node):
				ds = append(ds, u.Module.Diagnose(s.node, rule,
					fmt.Sprintf("%s is declared as %s, but defined as %s at %v", s.name, spell(s.node), spell(winner.node), winner),
					"give both the same type; a pointer in CUDA C is a generic one"))
			case !known && isHidden && !open && !u.Library && (!isVariable || !ll.IsDynamicShared(g)):
				ds = append(ds, u.Module.Diagnose(s.node, rule, fmt.Sprintf("%s is defined at %v, but is private to that module", s.name, hidden),
					"call its Export method, or drop its internal linkage"))
			}
		}
	}
	return ds
}

type checker struct{ typecheck.Checker }

// fits reports whether code that was written for one symbol can use another.
func (c *checker) fits(used, defined ll.Node) bool {
	if f, ok := used.(*llir.Func); ok {
		other, ok := defined.(*llir.Func)
		return ok && alike(f.Sig, other.Sig)
	}
	g, _ := used.(*llir.Global)
	other, ok := defined.(*llir.Global)
	if !ok || g.AddrSpace != other.AddrSpace {
		return false
	}
	return c.Sized(g.ContentType) != nil || c.Sized(other.ContentType) != nil || c.Of(g.ContentType).Size <= c.Of(other.ContentType).Size
}

func spell(n ll.Node) string {
	if g, ok := n.(*llir.Global); ok {
		return fmt.Sprintf("a variable of %s in %v memory", ll.TypeString(g.ContentType), addrspace.Space(g.AddrSpace))
	}
	f, _ := n.(*llir.Func)
	return ll.TypeString(f.Sig)
}

// alike reports whether two types are passed in the same way. The names of structs
// and what pointers point to do not count.
func alike(a, b types.Type) bool {
	if ll.Equal(a, b) {
		return true
	}
	switch a := a.(type) {
	case *types.PointerType:
		b, ok := b.(*types.PointerType)
		return ok && a.AddrSpace == b.AddrSpace
	case *types.ArrayType:
		b, ok := b.(*types.ArrayType)
		return ok && a.Len == b.Len && alike(a.ElemType, b.ElemType)
	case *types.StructType:
		b, ok := b.(*types.StructType)
		return ok && a.Packed == b.Packed && slices.EqualFunc(a.Fields, b.Fields, alike)
	case *types.FuncType:
		b, ok := b.(*types.FuncType)
		return ok && a.Variadic == b.Variadic && alike(a.RetType, b.RetType) && slices.EqualFunc(a.Params, b.Params, alike)
	}
	return false
}

// Undefined returns the error of a name that nothing defines, at its first call or its declaration.
func Undefined(name string, units ...*Unit) ir.Diagnostic {
	const hint = `link a module or library that does; in CUDA C, declare it extern "C" __device__ and compile with -rdc=true`
	for _, u := range units {
		for s := range u.symbols() {
			if s.name != name || s.defined {
				continue
			}
			if call := ll.FirstCall(u.Facts.Module, name); call != nil {
				return u.Module.Diagnose(call, rule, name+" is called, but nothing defines it", hint)
			}
			return u.Module.Diagnose(s.node, rule, name+" is used, but nothing defines it", hint)
		}
	}
	return ir.Diagnostic{Rule: rule, Message: name + " is used, but nothing defines it", Hint: hint}
}
