package compile

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// statements compiles a block. It leaves out what no thread can reach.
func (f *function) statements(list []ast.Stmt) {
	defer func(loop *escape.Loop) { f.loop = loop }(f.loop)
	lastLabel := f.declareLabels(list)
	for i, s := range list {
		if f.dead() && i > lastLabel {
			return
		}
		if _, labelled := s.(*ast.LabeledStmt); !labelled {
			f.revive() // the code after a label can use what is declared here
		}
		f.statement(s, nil)
	}
}

// declareLabels returns the index of the last statement that a goto leads to, or -1.
func (f *function) declareLabels(list []ast.Stmt) (last int) {
	last = -1
	for i, s := range list {
		for l, ok := s.(*ast.LabeledStmt); ok; l, ok = l.Stmt.(*ast.LabeledStmt) {
			if name, _ := f.pkg.Info.Defs[l.Label].(*types.Label); f.pkg.LastGoto(name).IsValid() {
				if f.labels == nil {
					f.labels = map[*types.Label]*label{}
				}
				f.labels[name], last = f.newLabel(name.Name()), i
			}
		}
	}
	return last
}

// statement compiles s, which may be nil, and goes on after an error in it.
func (f *function) statement(s ast.Stmt, name *types.Label) {
	if s == nil {
		return
	}
	loop, targets := f.loop, f.targets
	if !f.attempt(func() { f.dispatch(s, name) }) {
		f.loop, f.targets = loop, targets
		clear(f.hoisted)
		f.revive()
	}
}

// block compiles statements whose variables end with them.
func (f *function) block(list []ast.Stmt) { f.scoped("", func() { f.statements(list) }) }

func (f *function) dispatch(s ast.Stmt, name *types.Label) {
	switch f.at(s.Pos()); s := s.(type) {
	case *ast.BlockStmt:
		f.block(s.List)
	case *ast.LabeledStmt:
		name, _ := f.pkg.Info.Defs[s.Label].(*types.Label)
		if l := f.labels[name]; l != nil {
			if f.enterHead(l); f.pkg.LastGoto(name) > s.Pos() { // the rest of the block is a loop
				f.loop = &escape.Loop{Outer: f.loop}
			}
		}
		f.revive()
		f.statement(s.Stmt, name)
	case *ast.DeclStmt:
		f.declStmt(s.Decl.(*ast.GenDecl))
	case *ast.ExprStmt:
		if call, ok := ast.Unparen(s.X).(*ast.CallExpr); ok {
			f.call(call)
		} else {
			f.expr(s.X)
		}
	case *ast.AssignStmt:
		f.assignStmt(s)
	case *ast.IncDecStmt:
		f.hoist(s.X)
		to := f.operand(s.X)
		f.at(s.TokPos)
		f.store(to, f.arithmetic(map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], f.load(to), f.one(to.typ)))
	case *ast.IfStmt:
		f.scoped("", func() { f.ifStmt(s) })
	case *ast.SwitchStmt:
		f.scoped("", func() { f.switchStmt(s, name) })
	case *ast.ForStmt:
		f.scoped("", func() { f.forStmt(s, name) })
	case *ast.RangeStmt:
		f.scoped("", func() { f.rangeStmt(s, name) })
	case *ast.BranchStmt:
		f.branchStmt(s)
	case *ast.ReturnStmt:
		f.returnStmt(s)
	case *ast.GoStmt:
		f.refuse(s.Pos(), "there are no goroutines on the device", "launch more threads, and tell them apart by gpu.GlobalX")
	case *ast.DeferStmt:
		f.refuse(s.Pos(), "there is no defer on the device", "make the call before each return")
	case *ast.SelectStmt, *ast.SendStmt:
		f.refuseChannel(s.Pos())
	case *ast.TypeSwitchStmt:
		f.scoped("", func() { f.typeSwitch(s, name) })
	}
}

func (f *function) refuseChannel(pos token.Pos) {
	f.usable(f.seenAt(pos), f.types.Of(types.NewChan(types.SendRecv, types.Typ[types.Int]), nil))
}

func (f *function) refuseInterface(pos token.Pos) {
	f.usable(f.seenAt(pos), f.types.Of(types.Universe.Lookup("any").Type(), nil))
}

func (f *function) declStmt(decl *ast.GenDecl) {
	if decl.Tok != token.VAR {
		return
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		names := make([]ast.Expr, len(spec.Names))
		for i, name := range spec.Names {
			names[i] = name
		}
		if len(spec.Values) > 0 {
			f.assign(names, spec.Values)
			continue
		}
		for _, name := range spec.Names {
			if f.at(name.Pos()); name.Name != "_" {
				f.declare(f.pkg.Info.Defs[name].(*types.Var), f.zero(f.typeOf(name)), 0)
			}
		}
	}
}

func (f *function) assignStmt(s *ast.AssignStmt) {
	if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
		f.assign(s.Lhs, s.Rhs)
		return
	}
	f.hoist(s.Lhs[0], s.Rhs[0])
	op, to := s.Tok-token.ADD_ASSIGN+token.ADD, f.operand(s.Lhs[0])
	y := f.secondOperand(op, s.Rhs[0], to.typ)
	f.at(s.TokPos)
	f.store(to, f.arithmetic(op, f.load(to), y))
}

// destination is the left side of an assignment: a new variable, memory, or neither for _.
type destination struct {
	pos      token.Pos
	declared *types.Var
	memory   value
}

func (f *function) destinations(list []ast.Expr) []destination {
	all := make([]destination, len(list))
	for i, e := range list {
		if e == nil {
			continue
		}
		all[i].pos = e.Pos()
		if id, ok := ast.Unparen(e).(*ast.Ident); !ok || id.Name != "_" && f.pkg.Info.Defs[id] == nil {
			all[i].memory = f.operand(e)
		} else if id.Name != "_" {
			all[i].declared = f.pkg.Info.Defs[id].(*types.Var)
		}
	}
	return all
}

// typeAt returns the type that the left side of an assignment needs, or nil.
func (f *function) typeAt(e ast.Expr) *mono.Type {
	if !isWanted(ast.Unparen(e)) {
		return nil
	}
	return f.types.Of(f.pkg.Info.TypeOf(e), f.env)
}

func (f *function) put(d destination, x value) {
	switch {
	case d.declared != nil:
		f.at(d.pos)
		f.declare(d.declared, f.retype(x, f.usable(f.pos, f.types.Of(d.declared.Type(), f.env))), 0)
	case d.memory.typ != nil:
		f.at(d.pos)
		f.store(d.memory, f.retype(x, d.memory.typ))
	}
}

// assign finds all values and then all places, before it changes anything. So a check on the right fails first, as in Go.
func (f *function) assign(lhs, rhs []ast.Expr) {
	f.hoist(lhs...)
	for i, e := range rhs {
		if id, ok := lhs[i].(*ast.Ident); ok {
			f.naming = id.Name
		}
		f.hoist(e)
		f.naming = ""
	}
	values := f.values(rhs, func(i int) *mono.Type { return f.typeAt(lhs[i]) })
	for i := 0; len(values) > 1 && i < len(values); i++ {
		values[i] = f.settle(values[i])
	}
	for i, d := range f.destinations(lhs) {
		f.put(d, values[i])
	}
}

func (f *function) ifStmt(s *ast.IfStmt) {
	f.statement(s.Init, nil)
	then, end := f.newLabel("if.then"), f.newLabel("if.end")
	otherwise := end
	if s.Else != nil {
		otherwise = f.newLabel("if.else")
	}
	f.branch(s.Cond, then, otherwise)
	if f.enter(then); !f.dead() {
		f.block(s.Body.List)
	}
	if s.Else != nil {
		f.jump(end)
		if f.enter(otherwise); !f.dead() {
			f.statement(s.Else, nil)
		}
	}
	f.enter(end)
}

// switchStmt tests the cases in turn. The optimisers make a table of them where they can.
func (f *function) switchStmt(s *ast.SwitchStmt, name *types.Label) {
	if f.statement(s.Init, nil); f.dead() {
		return
	}
	var tag value
	if s.Tag != nil {
		f.hoist(s.Tag)
		tag = f.settle(f.expr(s.Tag))
	}
	end := f.newLabel("switch.end")
	fallback, starts := end, make([]*label, len(s.Body.List))
	for i, clause := range s.Body.List {
		starts[i] = f.newLabel("switch.case")
		if clause.(*ast.CaseClause).List == nil {
			fallback = starts[i]
		}
		for _, e := range clause.(*ast.CaseClause).List {
			next := f.newLabel("switch.next")
			if s.Tag == nil {
				f.branch(e, starts[i], next)
			} else if !f.dead() {
				f.hoist(e)
				f.fork(f.equal(tag, f.exprAs(e, tag.typ)), starts[i], next)
			}
			f.enter(next)
		}
	}
	f.jump(fallback)
	f.targets = append(f.targets, jumpTarget{name: name, end: end})
	for i, clause := range s.Body.List {
		body := clause.(*ast.CaseClause).Body
		if f.enter(starts[i]); !f.dead() {
			f.block(body)
		}
		if !fallsThrough(body) {
			f.jump(end)
		}
	}
	f.targets = f.targets[:len(f.targets)-1]
	f.enter(end)
}

func fallsThrough(body []ast.Stmt) bool {
	for len(body) > 0 {
		switch last := body[len(body)-1].(type) {
		case *ast.BranchStmt:
			return last.Tok == token.FALLTHROUGH
		case *ast.EmptyStmt:
			body = body[:len(body)-1]
		case *ast.LabeledStmt:
			body = []ast.Stmt{last.Stmt}
		default:
			return false
		}
	}
	return false
}
