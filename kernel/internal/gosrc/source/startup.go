package source

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// maxStartupSteps bounds the work of following pointers through the package's initialisation.
const maxStartupSteps = 30_000_000

// startup finds the memory that the initialisers and init functions of a program can change.
// It follows pointers and functions as Andersen's analysis does, with no regard for the order
// of statements, and takes the fields and elements of a variable as one.
type startup struct {
	*Package
	cells map[any]*cell // by variable, or by the syntax that makes them
	// outside stands for all that the code of packages that have not been read can reach.
	outside  *cell
	methods  map[string][]*cell
	pointers map[types.Type]bool // whether a value can hold one
	// assembled has what the assembly of a package can change or call.
	assembled map[*types.Package][]*cell
	// effects has the statements and calls that can run. They are applied until nothing grows.
	effects []func()
	grown   bool
	steps   int
	at      token.Pos // of the effect being applied
	// changed leads from the position of a variable to one where it is changed.
	changed map[token.Pos]token.Pos
}

// A cell is a variable, the memory of a literal, or a function.
type cell struct {
	owner *Decl   // the variable that it is, or whose initialiser has made it
	holds []*cell // what it points to; of a function, what its results do
	has   map[*cell]bool

	signature *types.Signature // of a function
	body      *ast.BlockStmt
	assembly  *types.Package // of one without a body
	runs      bool
	escaped   bool
}

// include reports whether v is new to c.
func (c *cell) include(v *cell) bool {
	if c.has[v] {
		return false
	}
	if c.has == nil {
		c.has = map[*cell]bool{}
	}
	c.has[v], c.holds = true, append(c.holds, v)
	return true
}

// changedAtInit returns where each variable can be changed, both by their positions.
// own has the assembly of the kernels' package.
func (p *Program) changedAtInit(own *finder.Package) map[token.Pos]token.Pos {
	s := &startup{
		Package: p.Main, cells: map[any]*cell{}, outside: &cell{escaped: true}, methods: map[string][]*cell{},
		pointers: map[types.Type]bool{}, assembled: map[*types.Package][]*cell{}, changed: map[token.Pos]token.Pos{},
	}
	s.outside.holds = []*cell{s.outside}
	var all []*Decl
	for _, pkg := range p.packages() {
		if all = append(all, pkg.order...); pkg.Sealed {
			continue
		}
		found := own
		if pkg != p.Main {
			found = p.units[pkg.Types.Path()].Package
		}
		p.followAssembly(s, pkg, found)
		p.followLinks(s, pkg)
	}
	for _, d := range all {
		switch _, isVar := d.Object.(*types.Var); {
		case isVar && d.Value != nil:
			s.effect(d.Value.Pos(), func() { s.add(s.named(d.Object), s.value(d.Value)) })
			s.collect(d.Value, d, nil)
		case d.Func == nil:
		case d.Func.Recv != nil:
			s.methods[d.Object.Name()] = append(s.methods[d.Object.Name()], s.named(d.Object))
		case d.Name() == "init":
			s.run(s.named(d.Object))
		}
	}
	for s.grown = true; s.grown; {
		s.grown = false
		for i := 0; i < len(s.effects); i++ { //nolint:intrange // the list grows
			if s.effects[i](); s.steps > maxStartupSteps {
				p.report(s.at, RuleLimit, "there are too many pointers to follow when the package is initialised", "move the kernels to a package of their own")
				return nil
			}
		}
	}
	return s.changed
}

func (s *startup) run(fn *cell) {
	if !fn.runs && fn.body != nil {
		fn.runs = true
		s.collect(fn.body, nil, fn)
		for result := range fn.signature.Results().Variables() {
			s.effect(result.Pos(), func() { s.add(fn, s.named(result).holds) })
		}
	}
}

func (s *startup) effect(pos token.Pos, apply func()) {
	s.effects = append(s.effects, func() {
		s.at, s.steps = pos, s.steps+1
		apply()
	})
}

// collect adds the effects of n, which is the initialiser of owner or the body of fn.
func (s *startup) collect(n ast.Node, owner *Decl, fn *cell) {
	assign := func(i int, to ast.Expr, from []ast.Expr) {
		s.effect(to.Pos(), func() { s.assign(to, s.value(from[min(i, len(from)-1)])) })
	}
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CompositeLit:
			s.cell(n).owner = owner
		case *ast.ValueSpec:
			for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
				assign(i, n.Names[i], n.Values)
			}
		case *ast.AssignStmt:
			for i, to := range n.Lhs {
				assign(i, to, n.Rhs)
			}
		case *ast.IncDecStmt:
			s.effect(n.Pos(), func() { s.assign(n.X, nil) })
		case *ast.SendStmt:
			s.effect(n.Pos(), func() { s.store(s.value(n.Chan), s.value(n.Value)) })
		case *ast.RangeStmt:
			s.effect(n.Pos(), func() { s.iterate(n) })
		case *ast.ReturnStmt:
			s.effect(n.Pos(), func() { s.add(fn, s.values(n.Results)) })
		case *ast.CallExpr:
			s.cell(n.Lparen).owner = owner
			s.effect(n.Pos(), func() { s.add(s.cell(n), s.call(n)) })
		}
		return true
	})
}

// assign gives a variable its first value, or changes memory.
func (s *startup) assign(to ast.Expr, values []*cell) {
	if id, ok := to.(*ast.Ident); ok && s.Info.Defs[id] != nil {
		s.add(s.named(s.Info.Defs[id]), values)
	} else if ok && s.Info.Uses[id] == nil { // it is _, or the variable of a type switch
		s.add(s.cell(id.Pos()), values)
	} else if to != nil {
		if element, ok := ast.Unparen(to).(*ast.IndexExpr); ok { // a map keeps its key too
			values = slices.Concat(values, s.value(element.Index))
		}
		s.store(s.place(to), values)
	}
}

func (s *startup) iterate(n *ast.RangeStmt) {
	elements := s.load(s.within(n.X))
	for _, c := range s.value(n.X) {
		if c.signature != nil { // what it hands to the loop's body is not followed further
			s.invoke(c, [][]*cell{{s.outside}})
			elements = append(elements, s.outside)
		}
	}
	s.assign(n.Key, elements)
	s.assign(n.Value, elements)
}

// call applies a call, and returns what its results point to.
func (s *startup) call(e *ast.CallExpr) (results []*cell) {
	made, fun := s.cell(e.Lparen), ast.Unparen(e.Fun)
	args := make([][]*cell, len(e.Args))
	for i, arg := range e.Args {
		args[i] = s.value(arg)
	}
	id, _ := fun.(*ast.Ident)
	if builtin, ok := s.Info.Uses[id].(*types.Builtin); ok && len(args) > 0 {
		elements := slices.Concat(args[1:]...)
		if builtin.Name() == "copy" || e.Ellipsis.IsValid() {
			elements = s.load(elements)
		}
		switch builtin.Name() {
		case "append", "copy", "clear":
			s.store(args[0], elements)
			s.add(made, append(elements, s.load(args[0])...))
			results = args[0]
		case "new":
			s.add(made, args[0])
		case "panic": // any package can recover it
			s.add(s.outside, slices.Concat(args[0], s.exportedMethods(e.Args[0])))
		}
		return append(results, made)
	}
	if s.Info.Types[fun].IsType() {
		results = slices.Concat(args...)
		if _, isArray := s.Info.TypeOf(fun).Underlying().(*types.Array); isArray { // a slice gives its elements
			results = append(results, s.load(results)...)
		}
		return append(results, made)
	}
	for _, callee := range s.value(fun) {
		if callee.body != nil {
			s.invoke(callee, args)
			results = append(results, callee.holds...)
		} else if callee == s.outside || callee.signature != nil {
			for i, arg := range e.Args {
				s.add(s.outside, slices.Concat(args[i], s.exportedMethods(arg)))
			}
			s.add(s.outside, s.assembled[callee.assembly])
			results = append(results, s.outside, made)
		}
	}
	return results
}

// invoke runs a function. One argument with several results stands for each parameter.
func (s *startup) invoke(fn *cell, args [][]*cell) {
	s.run(fn)
	params := fn.signature.Params()
	for i := 0; params.Len() > 0 && len(args) > 0 && i < max(len(args), params.Len()); i++ {
		param, arg := s.named(params.At(min(i, params.Len()-1))), args[min(i, len(args)-1)]
		if fn.signature.Variadic() && i >= params.Len()-1 {
			rest := s.cell(params)
			s.add(rest, arg)
			s.add(param, []*cell{rest})
		}
		s.add(param, arg)
	}
}

func (s *startup) store(places, values []*cell) {
	for _, c := range places {
		s.change(c)
		s.add(c, values)
	}
}

func (s *startup) change(c *cell) {
	if c.owner != nil && !s.changed[c.owner.Object.Pos()].IsValid() {
		s.changed[c.owner.Object.Pos()] = s.at
	}
}

// add lets c point to more cells.
func (s *startup) add(c *cell, values []*cell) {
	s.steps += len(values)
	for _, v := range values {
		if c.escaped {
			s.escape(v)
		} else if c.include(v) {
			s.grown = true
		}
	}
}

// escape hands c to another package, which can change it or call it.
func (s *startup) escape(c *cell) {
	if c.escaped {
		return
	}
	s.add(c, []*cell{s.outside})
	c.escaped, s.grown = true, true
	s.change(c)
	s.add(s.outside, slices.Concat(c.holds, s.assembled[c.assembly]))
	if c.body != nil {
		s.invoke(c, [][]*cell{{s.outside}})
	}
}
