package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// cell returns the one cell of a key.
func (s *startup) cell(key any) *cell {
	if s.cells[key] == nil {
		s.cells[key] = new(cell)
	}
	return s.cells[key]
}

// named returns the cell of a variable or function. It goes by position, which the variables
// of a type switch share, as do the instances of a generic function.
func (s *startup) named(obj types.Object) *cell {
	c := s.cell(obj.Pos())
	switch fn, isFunc := obj.(*types.Func); {
	case isFunc && s.decls[fn.Origin()] != nil:
		if c.signature, c.body = fn.Origin().Signature(), s.decls[fn.Origin()].Func.Body; c.body == nil {
			c.assembly = fn.Pkg()
		}
	case isFunc:
		return s.outside
	default:
		c.owner = s.decls[obj]
	}
	return c
}

// load returns what the pointers in some cells point to, each once.
func (s *startup) load(places []*cell) []*cell {
	var all cell
	for _, c := range places {
		s.steps += len(c.holds)
		for _, held := range c.holds {
			all.include(held)
		}
	}
	return all.holds
}

func (s *startup) values(list []ast.Expr) (all []*cell) {
	for _, e := range list {
		all = append(all, s.value(e)...)
	}
	return all
}

// value returns the cells that the value of e points to.
func (s *startup) value(e ast.Expr) []*cell {
	if s.steps++; !s.hasPointers(s.Info.TypeOf(e)) || s.Info.Types[e].IsNil() || s.Info.Types[e].IsType() {
		return nil
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.value(e.X)
	case *ast.TypeAssertExpr:
		return s.value(e.X)
	case *ast.KeyValueExpr:
		if id, ok := e.Key.(*ast.Ident); ok && s.Info.Types[id].Type == nil { // a field
			return s.value(e.Value)
		}
		return append(s.value(e.Key), s.value(e.Value)...)
	case *ast.SliceExpr:
		return s.within(e.X)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return s.place(e.X)
		}
		return s.load(s.value(e.X))
	case *ast.FuncLit:
		fn := s.cell(e.Type)
		if fn.signature, _ = s.Info.TypeOf(e).(*types.Signature); fn.signature != nil {
			fn.body = e.Body
		}
		return []*cell{fn}
	case *ast.CompositeLit:
		if direct, _ := reach(s.Info.TypeOf(e)); !direct {
			return s.place(e)
		}
	case *ast.Ident:
		if fn, ok := s.Info.Uses[e].(*types.Func); ok {
			return []*cell{s.named(fn)}
		}
	case *ast.IndexExpr:
		if s.Info.Types[e.Index].IsType() {
			return s.value(e.X)
		}
	case *ast.IndexListExpr:
		return s.value(e.X)
	case *ast.SelectorExpr:
		if s.isQualified(e) {
			return s.value(e.Sel)
		}
		if selection := s.Info.Selections[e]; selection == nil { // of a package that has not been read
			s.add(s.outside, s.value(e.X))
			return []*cell{s.outside}
		} else if selection.Kind() != types.FieldVal {
			return s.method(e, selection)
		}
	}
	return s.load(s.place(e))
}

// place returns the cells that e can be a part of.
func (s *startup) place(e ast.Expr) []*cell {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return s.place(e.X)
	case *ast.Ident:
		if v, ok := s.Info.Uses[e].(*types.Var); ok {
			return []*cell{s.named(v)}
		}
		return []*cell{s.outside}
	case *ast.StarExpr:
		return s.value(e.X)
	case *ast.IndexExpr:
		return s.within(e.X)
	case *ast.SelectorExpr:
		if s.isQualified(e) {
			return s.place(e.Sel)
		}
		return s.holders(e)
	case *ast.CompositeLit:
		s.add(s.cell(e), s.values(e.Elts))
	case *ast.TypeAssertExpr, *ast.SliceExpr, *ast.UnaryExpr:
		s.add(s.cell(e), s.value(e))
	}
	return []*cell{s.cell(e)}
}

// within returns the cells that hold the elements of e.
func (s *startup) within(e ast.Expr) []*cell {
	switch direct, indirect := reach(s.Info.TypeOf(e)); {
	case !direct:
		return s.value(e)
	case indirect:
		places := s.place(e)
		return append(s.load(places), places...)
	}
	return s.place(e)
}

// holders follows the embedded fields of a selector, to the cells that have its field or method.
func (s *startup) holders(e *ast.SelectorExpr) []*cell {
	selection := s.Info.Selections[e]
	if selection == nil {
		return s.within(e.X)
	}
	places, t := s.place(e.X), selection.Recv()
	for n, i := range selection.Index() {
		if p, ok := t.Underlying().(*types.Pointer); ok {
			places, t = s.load(places), p.Elem()
		}
		if n < len(selection.Index())-1 {
			t = t.Underlying().(*types.Struct).Field(i).Type()
		}
	}
	return places
}

// method gives the methods that e can name their receiver, and returns them.
func (s *startup) method(e *ast.SelectorExpr, selection *types.Selection) []*cell {
	methods := s.implementations(selection.Obj())
	if selection.Kind() == types.MethodExpr {
		s.add(s.outside, methods)
		return []*cell{s.outside}
	}
	receiver := s.holders(e)
	if !hasPointerReceiver(selection.Obj()) {
		receiver = s.load(receiver)
	}
	if isAbstract(selection.Obj()) { // the method can be that of a field, or of another package
		all := new(cell)
		for ; len(receiver) > 0; receiver = receiver[1:] {
			if all.include(receiver[0]) {
				receiver = append(receiver, receiver[0].holds...)
			}
		}
		if receiver = all.holds; all.has[s.outside] {
			methods = append(methods, s.outside)
		}
	}
	for _, m := range methods {
		if m == s.outside {
			s.add(m, receiver)
		} else if m.signature != nil && m.signature.Recv() != nil {
			s.add(s.named(m.signature.Recv()), receiver)
		}
	}
	return methods
}

func isAbstract(method types.Object) bool {
	receiver := method.(*types.Func).Signature().Recv()
	return receiver == nil || types.IsInterface(receiver.Type())
}

// implementations returns a method itself, or for that of an interface, all of its name.
func (s *startup) implementations(method types.Object) []*cell {
	if isAbstract(method) {
		return slices.Clip(s.methods[method.Name()])
	}
	return []*cell{s.named(method)}
}

// exportedMethods returns those that another package can call when it is given e.
func (s *startup) exportedMethods(e ast.Expr) (all []*cell) {
	if t := s.Info.TypeOf(e); t != nil {
		for method := range types.NewMethodSet(t).Methods() {
			if method.Obj().Exported() {
				all = append(all, s.implementations(method.Obj())...)
			}
		}
	}
	return all
}

// reach reports whether a t can hold its elements itself, and whether it can point to them.
// A type of another package is not known, and can do both.
func reach(t types.Type) (direct, indirect bool) {
	if t == nil {
		return true, true
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Chan:
		return false, true
	case *types.Array, *types.Struct:
		return true, false
	}
	return true, true
}

func (s *startup) hasPointers(t types.Type) bool {
	has, known := s.pointers[t]
	if t == nil || known {
		return has || t == nil
	}
	s.pointers[t] = true // for an invalid type that holds itself
	switch u := t.Underlying().(type) {
	case *types.Basic:
		has = u.Kind() == types.Invalid
	case *types.Array:
		has = s.hasPointers(u.Elem())
	case *types.Struct:
		for field := range u.Fields() {
			has = has || s.hasPointers(field.Type())
		}
	default:
		has = true
	}
	s.pointers[t] = has
	return has
}
