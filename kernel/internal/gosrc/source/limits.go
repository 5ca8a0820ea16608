package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"time"

	"github.com/gonvvm/gonvvm/ir"
)

// Limits on the text.
const (
	MaxBytes = 16 << 20 // of one file
	MaxDepth = 2000     // of the syntax tree
	MaxDecls = 100_000  // at the top of the package; go/types follows a chain of them on its stack

	maxWeight = 1 << 22          // of a type or a constant string, written out in full
	checkTime = 10 * time.Second // for go/types, and as much again for each MiB
)

// TooLarge is the error of a file with more than MaxBytes.
func TooLarge(name string) ir.Diagnostic {
	return ir.Diagnostic{
		Pos: ir.Pos{File: name}, Rule: RuleLimit,
		Message: fmt.Sprintf("the file has more than %d MiB", MaxBytes>>20), Hint: "pass large tables to the kernel as slices",
	}
}

// checkLimits refuses what go/types would work on for too long.
func (p *Program) checkLimits() {
	s := scale{definitions: map[string][]ast.Expr{}, weights: map[string]int{}, aliases: map[ast.Expr]bool{}}
	var names []*ast.Ident
	declared := 0
	define := func(name *ast.Ident, e ast.Expr) {
		s.definitions[name.Name], names = append(s.definitions[name.Name], e), append(names, name)
	}
	for _, tree := range p.trees {
		ast.PreorderStack(tree, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) >= MaxDepth {
				if len(p.diags) == 0 {
					p.report(n.Pos(), RuleLimit, fmt.Sprintf("the code is nested more than %d deep", MaxDepth), "move parts into variables or functions")
				}
				return false
			}
			if declared += namesDeclared(n, stack); declared > MaxDecls && len(p.diags) == 0 {
				p.report(n.Pos(), RuleLimit, fmt.Sprintf("the package declares more than %d names", MaxDecls), "put the values into a table")
			}
			switch n := n.(type) {
			case *ast.TypeSpec:
				s.aliases[n.Type] = n.Assign.IsValid()
				define(n.Name, n.Type)
			case *ast.ValueSpec:
				for i := 0; stack[len(stack)-1].(*ast.GenDecl).Tok == token.CONST && i < min(len(n.Names), len(n.Values)); i++ {
					define(n.Names[i], n.Values[i])
				}
			}
			return true
		})
	}
	for _, name := range names {
		if len(p.diags) == 0 && s.ofName(name.Name) > maxWeight {
			p.report(name.Pos(), RuleLimit, fmt.Sprintf("%s has more than %d parts when it is written out", name.Name, maxWeight),
				"use an array instead of repeating a type")
		}
	}
}

// namesDeclared returns how many names n adds to the package, given the nodes around it.
func namesDeclared(n ast.Node, stack []ast.Node) int {
	if len(stack) > 2 {
		return 0
	}
	switch n := n.(type) {
	case *ast.FuncDecl, *ast.TypeSpec:
		return 1
	case *ast.ValueSpec:
		return len(n.Names)
	}
	return 0
}

// scale weighs types and constant strings, which can double with each line. It goes by
// names alone, since no scope is known yet.
type scale struct {
	definitions map[string][]ast.Expr
	weights     map[string]int
	aliases     map[ast.Expr]bool
}

func (s scale) ofName(name string) int {
	if _, ok := s.weights[name]; !ok {
		s.weights[name] = 0 // for a definition that leads back here
		most := 0
		for _, e := range s.definitions[name] {
			if most = max(most, s.of(e)); s.aliases[e] {
				most = max(most, s.spelled(e))
			}
		}
		s.weights[name] = most
	}
	return s.weights[name]
}

func (s scale) of(e ast.Expr) (weight int) {
	switch e := e.(type) {
	case *ast.Ident:
		weight = s.ofName(e.Name)
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			weight = 1 + len(e.Value)/16
		}
	case *ast.ParenExpr:
		weight = s.of(e.X)
	case *ast.BinaryExpr:
		weight = s.of(e.X) + s.of(e.Y)
	case *ast.ArrayType:
		if e.Len != nil {
			weight = 1 + s.of(e.Elt)
		}
	case *ast.IndexExpr:
		weight = max(s.of(e.X), 1) * max(s.of(e.Index), 1)
	case *ast.IndexListExpr:
		for _, arg := range e.Indices {
			weight += max(s.of(arg), 1)
		}
		weight = max(s.of(e.X), 1) * min(weight, maxWeight+1)
	case *ast.StructType:
		for _, field := range e.Fields.List {
			weight += max(len(field.Names), 1) * max(s.of(field.Type), 1)
		}
	}
	return min(weight, maxWeight+1)
}

// spelled weighs the text of an alias, which go/types writes out even behind a pointer.
func (s scale) spelled(n ast.Node) (weight int) {
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			weight += max(s.ofName(n.Name), 1)
		case *ast.Field:
			weight += max(len(n.Names), 1) * s.spelled(n.Type)
			return false
		}
		return true
	})
	return min(weight, maxWeight+1)
}
