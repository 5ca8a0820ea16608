package nvptx

import (
	"fmt"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// ruleLink marks the diagnostics about modules that do not fit together.
const ruleLink = "link"

// definition is a function with a body, or a variable with a value.
type definition struct {
	*unit
	node    ll.Node
	linkage enum.Linkage
}

func (d definition) String() string {
	if pos := d.module.PosOf(d.node); pos.File != "" {
		return pos.String()
	}
	return d.name
}

func (u *unit) definitions(visit func(name string, d definition)) {
	if u.module == nil {
		return
	}
	for _, f := range u.module.LLIR().Funcs {
		if len(f.Blocks) > 0 {
			visit(f.GlobalName, definition{u, f, f.Linkage})
		}
	}
	for _, g := range u.module.LLIR().Globals {
		if g.Init != nil && !ll.IsIntrinsicName(g.GlobalName) {
			visit(g.GlobalName, definition{u, g, g.Linkage})
		}
	}
}

// checkSymbols finds what a linker would report without a position, or not at all:
// a call with the wrong type becomes undefined behaviour, and is deleted in silence.
func (j *job) checkSymbols() ir.Diagnostics {
	if len(j.units) == 1 {
		return nil
	}
	var ds ir.Diagnostics
	public, private := map[string]definition{}, map[string]definition{}
	for _, u := range j.units {
		u.definitions(func(name string, d definition) {
			first, known := public[name]
			switch {
			case name == "":
			case ll.IsLocal(d.linkage):
				private[name] = d
			case !known:
				public[name] = d
			case isStrong(first.linkage) && isStrong(d.linkage) && first.library == d.library:
				ds = append(ds, u.module.Diagnose(d.node, ruleLink,
					fmt.Sprintf("%s is also defined at %v", name, first), "rename one, or link only one of them"))
			}
		})
	}
	for _, m := range j.whole() {
		for _, f := range m.LLIR().Funcs {
			if len(f.Blocks) > 0 {
				continue
			}
			if d, ok := public[f.GlobalName]; ok {
				ds = append(ds, checkDeclaration(m, f, d)...)
			} else if d, ok := private[f.GlobalName]; ok && len(j.objects) == 0 {
				ds = append(ds, m.Diagnose(f, ruleLink, fmt.Sprintf("%s is defined at %v, but is private to that module", f.GlobalName, d),
					"call its Export method, or drop its internal linkage"))
			}
		}
	}
	return ds
}

func isStrong(l enum.Linkage) bool { return l == enum.LinkageNone || l == enum.LinkageExternal }

func checkDeclaration(m *ir.Module, f *llir.Func, d definition) ir.Diagnostics {
	is := "a variable"
	if defined, ok := d.node.(*llir.Func); ok {
		if alike(f.Sig, defined.Sig) {
			return nil
		}
		is = ll.TypeString(defined.Sig)
	}
	return ir.Diagnostics{m.Diagnose(f, ruleLink,
		fmt.Sprintf("%s is declared as %s, but defined as %s at %v", f.GlobalName, ll.TypeString(f.Sig), is, d),
		"give both the same type; a pointer in CUDA C is a generic one")}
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

// undefined reports each function that the PTX calls and nothing can supply any more.
func (j *job) undefined(externs []string) error {
	var ds ir.Diagnostics
	for _, name := range externs {
		d := ir.Diagnostic{Pos: ir.Pos{File: j.units[0].name}, Rule: ruleLink, Message: name + " is called, but nothing defines it",
			Hint: `link a module or library that does; in CUDA C, declare it extern "C" __device__ and compile with -rdc=true`}
		for _, m := range j.whole() {
			if call := ll.FirstCall(m.LLIR(), name); call != nil {
				d.Pos = m.PosOf(call)
				break
			}
		}
		ds = append(ds, d)
	}
	return ds.Err()
}
