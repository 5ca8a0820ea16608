package slip

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"sync"
)

// source is an index of one Go file. It is empty if the file cannot be read.
type source struct {
	name      string
	text      []byte
	positions *token.FileSet
	drops     map[Call]bool
	controls  map[int][]control // by line
	methods   map[string][]*ast.FuncDecl

	mu     sync.Mutex
	traces map[*ast.BlockStmt]*trace
}

// A control is a range statement or a call, either of which may build a loop or a branch.
type control struct {
	node     ast.Node
	function *ast.BlockStmt // the innermost around it
}

var sources sync.Map // of file names to *source

func read(name string) *source {
	if s, ok := sources.Load(name); ok {
		return s.(*source)
	}
	s := &source{
		name: name, positions: token.NewFileSet(), drops: map[Call]bool{}, controls: map[int][]control{},
		methods: map[string][]*ast.FuncDecl{}, traces: map[*ast.BlockStmt]*trace{},
	}
	path := name
	if !filepath.IsAbs(path) { // built with -trimpath; a test runs in its package's folder
		path = filepath.Base(path)
	}
	s.text, _ = os.ReadFile(path) // no text does not parse
	if file, err := parser.ParseFile(s.positions, path, s.text, 0); err == nil {
		s.index(file, nil)
	}
	sources.Store(name, s)
	return s
}

func (s *source) index(root ast.Node, function *ast.BlockStmt) {
	add := func(n ast.Node, line int) {
		if function != nil {
			s.controls[line] = append(s.controls[line], control{n, function})
		}
	}
	ast.Inspect(root, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if n.Body != nil {
				s.index(n.Body, n.Body)
				if n.Recv != nil {
					s.methods[n.Name.Name] = append(s.methods[n.Name.Name], n)
				}
			}
			return false
		case *ast.FuncLit:
			s.index(n.Body, n.Body)
			return false
		case *ast.RangeStmt:
			for line := s.line(n.For); line <= s.line(n.Body.Lbrace); line++ {
				add(n, line)
			}
		case *ast.CallExpr:
			add(n, s.line(n.Lparen))
		case *ast.ExprStmt:
			if call, ok := ast.Unparen(n.X).(*ast.CallExpr); ok {
				c := s.call(call)
				s.drops[c] = !startsWithAny(c.Name, acting)
			}
		}
		return true
	})
}

func (s *source) line(p token.Pos) int { return s.positions.Position(p).Line }

// call returns how the stack shows e, if it calls package kernel.
func (s *source) call(e *ast.CallExpr) Call {
	c := Call{File: s.name, Line: s.line(e.Lparen)}
	switch f := callee(e).(type) {
	case *ast.SelectorExpr:
		c.Name = f.Sel.Name
	case *ast.Ident:
		c.Name = f.Name
	}
	return c
}

// callee returns the function of a call without its type arguments.
func callee(e *ast.CallExpr) ast.Expr {
	switch f := ast.Unparen(e.Fun).(type) {
	case *ast.IndexExpr:
		return f.X
	case *ast.IndexListExpr:
		return f.X
	default:
		return f
	}
}

func (s *source) trace(function *ast.BlockStmt) *trace {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.traces[function] == nil {
		s.traces[function] = newTrace(s, function)
	}
	return s.traces[function]
}

// suspectsAt returns the suspects in the loop or branch that the stack begins. The body of a
// loop can also be further out, where it is given to a helper that holds the loop.
func suspectsAt(stack []Call, isLoop bool) (all []suspect) {
	for depth, at := range stack {
		s := read(at.File)
		for _, c := range s.controls[at.Line] {
			call, isCall := c.node.(*ast.CallExpr)
			if depth == 0 && (isCall && at.Name != "" && s.call(call) != at || !isCall && !isLoop) {
				continue
			}
			t := s.trace(c.function)
			bodies := t.bodies[c.node]
			if slices.ContainsFunc(bodies, func(b span) bool { return b.holdsAny(s, stack[:depth]) }) {
				return all // it is around the loop
			}
			if depth == 0 && isLoop && len(bodies) == 2 { // a condition and a body
				bodies = []span{{start: bodies[0].start, end: bodies[1].end, guard: bodies[0].guard}}
			}
			all = append(all, t.suspects(bodies, isLoop)...)
		}
		if !isLoop {
			break
		}
	}
	return all
}
