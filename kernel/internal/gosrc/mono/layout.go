package mono

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// Limits on a type.
const (
	MaxSize    = 1 << 40 // in bytes
	MaxNesting = 100
)

// Problem says why a type cannot be used. One with no message has been reported elsewhere.
type Problem struct{ Rule, Message, Hint string }

// Problem returns why there are no values of t on the device, or nil. Everything else
// in this file is only for types that have none.
func (t *Type) Problem() *Problem {
	if t.checked || t.Kind == Func {
		return nil
	}
	all, seen := []*Type{t}, map[*Type]bool{t: true}
	for i := 0; i < len(all); i++ {
		if p := all[i].ownProblem(); p != nil {
			if i > 0 && p.Message != "" {
				return &Problem{p.Rule, fmt.Sprintf("%s: %s", t, p.Message), p.Hint}
			}
			return p
		}
		for _, part := range all[i].parts() {
			if !seen[part] && !part.checked {
				seen[part], all = true, append(all, part)
			}
		}
	}
	for _, part := range all {
		switch f := part.about(); {
		case f.nesting > MaxNesting:
			return &Problem{source.RuleLimit, fmt.Sprintf("%s is nested more than %d deep", part, MaxNesting), "flatten it"}
		case f.Size > MaxSize:
			return &Problem{source.RuleLimit, fmt.Sprintf("%s takes more than 2^40 bytes", part), "use a slice"}
		}
	}
	for _, part := range all {
		part.checked = true
	}
	return nil
}

func (t *Type) ownProblem() *Problem {
	switch t.Kind {
	case Refused:
		return &t.refusal
	case Func:
		return &Problem{source.RuleSubset, "a function cannot be kept in memory on the device", "keep a number, and switch on it"}
	}
	for depth := 0; t != nil; t, depth = t.Elem, depth+1 {
		if depth > MaxNesting {
			return &Problem{source.RuleLimit, fmt.Sprintf("%s leads to itself without a struct, or is nested more than %d deep", t, MaxNesting), "put it into a struct"}
		}
	}
	return nil
}

func (t *Type) parts() []*Type {
	if t.Elem != nil {
		return []*Type{t.Elem}
	}
	parts := make([]*Type, len(t.Fields))
	for i, f := range t.Fields {
		parts[i] = f.Type
	}
	return parts
}

// facts are about the memory of a value itself, not what it points to.
type facts struct {
	ll.Layout
	leaves                           int64
	nesting                          int
	pointers, slices, arrays, hollow bool
}

func (t *Type) about() *facts {
	if t.facts != nil {
		return t.facts
	}
	f, word := &facts{Layout: ll.Layout{Align: 1}, leaves: 1}, ll.Layout{Size: ir.I64.Size(), Align: ir.I64.Align()}
	switch t.facts = f; t.Kind {
	case Func:
	case Pointer:
		f.Layout, f.pointers = word, true
	case Slice:
		f.Layout, f.leaves, f.pointers, f.slices = word.Times(3), 3, true, true
	case Complex:
		f.Layout, f.leaves = t.Elem.about().Times(2), 2
	case Array:
		*f = *t.Elem.about()
		f.Layout, f.leaves, f.nesting, f.arrays = f.Times(uint64(t.Len)), times(f.leaves, max(t.Len, 1)), f.nesting+1, true
	case Struct:
		f.leaves = 0
		for _, field := range t.Fields {
			g := field.Type.about()
			f.leaves, f.nesting = min(f.leaves+g.leaves, 2*MaxSize), max(f.nesting, g.nesting+1)
			f.pointers, f.slices, f.arrays, f.hollow = f.pointers || g.pointers, f.slices || g.slices, f.arrays || g.arrays, f.hollow || g.hollow
		}
		f.Layout = ll.StructLayout(len(t.Fields), false, func(i int) ll.Layout { return t.Fields[i].Type.about().Layout })
		f.leaves = max(f.leaves, 1)
	default:
		f.Layout = ll.Layout{Size: t.form.Size(), Align: t.form.Align()}
	}
	f.hollow = f.hollow || f.Size == 0
	return f
}

func times(x, n int64) int64 {
	if x > 0 && n > 2*MaxSize/x {
		return 2 * MaxSize
	}
	return x * n
}

// Size returns the bytes that t takes in an array.
func (t *Type) Size() int64 { return int64(t.about().Size) }

// Leaves returns how many numbers and pointers a t is made of.
func (t *Type) Leaves() int64 { return t.about().leaves }

// HasPointers reports whether a t holds a pointer or a slice.
func (t *Type) HasPointers() bool { return t.about().pointers }

// HasSlices reports whether a t holds a slice.
func (t *Type) HasSlices() bool { return t.about().slices }

// HasArrays reports whether a t holds an array.
func (t *Type) HasArrays() bool { return t.about().arrays }

// Hollow reports whether t, or a part of it, has no size.
func (t *Type) Hollow() bool { return t.about().hollow }

// IR returns the form of t in memory. Pointers are generic, and a slice is a pointer,
// a length and a capacity.
func (t *Type) IR() ir.Type {
	if t.form != (ir.Type{}) {
		return t.form
	}
	switch t.Kind {
	case Complex:
		t.form = ir.Array(2, t.Elem.IR())
	case Pointer:
		t.form = t.Elem.Address()
	case Slice:
		t.form = ir.Struct(t.Elem.Address(), ir.I64, ir.I64)
	case Array:
		t.form = ir.Array(int(t.Len), t.Elem.IR())
	case Struct:
		name := "struct"
		if named, ok := t.Source.(*types.Named); ok {
			name = named.Obj().Name()
		}
		ir.NamedStruct(name, func(self ir.Type) []ir.Type {
			t.form = self
			fields := make([]ir.Type, len(t.Fields))
			for i, f := range t.Fields {
				fields[i] = f.Type.IR()
			}
			return fields
		})
	}
	return t.form
}

// Address returns the form of a pointer to t.
func (t *Type) Address() ir.Type { return ir.Pointer(t.IR(), addrspace.Generic) }

// minifloats are numbers to the host, although their own code works on their bits.
var minifloats = map[string]string{"github.com/x448/float16.Float16": "half", "github.com/gonvvm/gonvvm/minifloat.BFloat16": "bfloat"}

// GoType returns what the host needs to know of t beyond its form.
func (u *Universe) GoType(t *Type) *ll.GoType {
	if t.goType != nil {
		return t.goType
	}
	g := &ll.GoType{Signed: t.Kind == Int && t.Signed, Unsigned: t.Kind == Int && !t.Signed}
	t.goType = g
	basic := t.Name
	if named, ok := t.Source.(*types.Named); ok {
		if basic = ""; t.Kind == Int || t.Kind == Complex {
			basic = named.Underlying().String()
		}
		if g.Float = minifloats[named.String()]; len(t.Args) == 0 {
			g.Declared = u.declared(named.Obj())
		}
	}
	switch basic {
	case "int", "uint", "uintptr", "complex64", "complex128":
		g.Basic = basic
	}
	for _, part := range t.parts() {
		g.Members = append(g.Members, u.GoType(part))
	}
	for _, f := range t.Fields {
		g.Names = append(g.Names, f.Name)
	}
	return g
}

// declared returns how another file of the kernels' package can name a type, as [ll.GoType.Declared] has it.
func (u *Universe) declared(name *types.TypeName) string {
	pkg, scope := name.Pkg(), u.main.Types.Scope()
	switch {
	case name.Parent() == scope:
		return name.Name()
	case name.Exported() && name.Parent() == pkg.Scope() && pkg.Path() != source.GPUPath && u.canImport(pkg) && scope.Lookup(pkg.Name()) == nil:
		return pkg.Path() + " " + pkg.Name() + "." + name.Name()
	}
	return ""
}

// canImport reports whether the kernels' package surely may import pkg.
func (u *Universe) canImport(pkg *types.Package) bool {
	folders := strings.Split(pkg.Path(), "/")
	return slices.Contains(u.main.Types.Imports(), pkg) || !slices.Contains(folders, "internal") && !slices.Contains(folders, "vendor")
}
