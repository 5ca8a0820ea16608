package release

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// features lists all that a program can rely on in a package, one fact to a line.
type features struct {
	pkg   *types.Package
	lines []string
}

func featuresOf(pkg *types.Package) []string {
	f := &features{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			f.object(object)
		}
	}
	return f.lines
}

func (f *features) add(format string, args ...any) {
	f.lines = append(f.lines, strings.TrimPrefix(f.pkg.Path(), module+"/")+": "+fmt.Sprintf(format, args...))
}

func (f *features) object(object types.Object) {
	switch o := object.(type) {
	case *types.Const:
		f.add("const %s %s = %s", o.Name(), f.text(o.Type()), o.Val().ExactString())
	case *types.Var:
		f.add("var %s %s", o.Name(), f.text(o.Type()))
	case *types.Func:
		f.add("func %s%s%s", o.Name(), f.typeParams(o.Signature().TypeParams()), f.signature(o.Signature()))
	case *types.TypeName:
		if alias, ok := o.Type().(*types.Alias); ok {
			f.add("type %s%s = %s", o.Name(), f.typeParams(alias.TypeParams()), f.text(alias.Rhs()))
		} else {
			f.named(o.Name(), o.Type().(*types.Named))
		}
	}
}

func (f *features) named(name string, t *types.Named) {
	declared := name + f.typeParams(t.TypeParams())
	switch u := t.Underlying().(type) {
	case *types.Interface:
		f.add("type %s %s", declared, f.constraint(u))
		return
	case *types.Struct:
		f.add("type %s struct", declared)
		f.fields(name, u)
		if types.Comparable(t) {
			f.add("type %s is comparable", name)
		}
	default:
		f.add("type %s %s", declared, f.text(u))
	}
	ofValue := types.NewMethodSet(t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := name
			if ofValue.Lookup(m.Pkg(), m.Name()) == nil {
				receiver = "*" + name
			}
			f.add("method (%s) %s%s", receiver, m.Name(), f.signature(method.Type().(*types.Signature)))
		}
	}
}

// fields also records a struct with no hidden field as a whole: a literal without keys
// can make one, so it cannot gain a field.
func (f *features) fields(name string, s *types.Struct) {
	var names []string
	for field := range s.Fields() {
		if field.Exported() {
			f.add("field %s.%s %s", name, field.Name(), f.text(field.Type()))
			names = append(names, field.Name())
		}
	}
	if len(names) == s.NumFields() {
		f.add("type %s has exactly {%s}", name, strings.Join(names, ", "))
	}
}

// constraint gives an interface whole, since even a further method breaks those who implement it.
func (f *features) constraint(t *types.Interface) string {
	var parts []string
	for embedded := range t.EmbeddedTypes() {
		parts = append(parts, f.text(embedded))
	}
	for m := range t.ExplicitMethods() {
		if m.Exported() {
			parts = append(parts, m.Name()+f.signature(m.Signature()))
		} else if !slices.Contains(parts, "sealed") {
			parts = append(parts, "sealed")
		}
	}
	return "interface{" + strings.Join(parts, "; ") + "}"
}

func (f *features) typeParams(list *types.TypeParamList) string {
	var parts []string
	for p := range list.TypeParams() {
		parts = append(parts, p.Obj().Name()+" "+f.text(p.Constraint()))
	}
	if parts == nil {
		return ""
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func (f *features) signature(s *types.Signature) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return strings.TrimPrefix(f.text(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())), "func")
}

func (f *features) text(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == f.pkg {
			return ""
		}
		return strings.TrimPrefix(p.Path(), module+"/")
	})
}
