// Package source parses and type-checks a package of kernels, with no Go toolchain,
// and answers the compiler's questions about its text.
package source

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/ir"
)

// The rules of the diagnostics.
const (
	RuleSyntax    = "go-syntax"
	RuleTypes     = "go-types"
	RuleSubset    = "go-subset"
	RuleDirective = "go-directive"
	RuleEscape    = "go-escape"
	RuleLimit     = "go-limit"
)

// File is one file of the package.
type File struct {
	Name, Text string
	// Locate, if set, gives the position of a line and byte column of Text, in place
	// of Name and the line directives.
	Locate func(line, column int) ir.Pos
	// onDisk says that Name is its path. It is then the only file given, and may have siblings.
	onDisk bool
}

// Package is a checked package: the user's, or one of the library.
type Package struct {
	Types *types.Package
	Info  *types.Info
	// Library is set for the packages that the compiler brings along.
	Library bool

	decls   map[types.Object]*Decl
	order   []*Decl
	changed map[*types.Var]bool
	gotos   map[types.Object]token.Pos
	unroll  map[ast.Stmt]int
	// definitions has the text of each type and constant, also of those within functions.
	definitions map[types.Object]ast.Expr
	spellings   map[ast.Expr]spelling
}

// Program is the user's package with the library.
type Program struct {
	Main *Package

	fset   *token.FileSet
	files  map[*token.File]File
	trees  []*ast.File
	lib    *library
	diags  ir.Diagnostics
	atInit map[token.Pos]token.Pos
}

// Load reads the files of one package. The program is nil if there are errors. Those
// that only matter to code which runs on the device are left for [Program.Diagnostics].
func Load(files []File) (*Program, ir.Diagnostics) {
	p := &Program{fset: token.NewFileSet(), files: map[*token.File]File{}, lib: loadLibrary()}
	for f := range p.lib.fset.Iterate {
		p.fset.AddExistingFiles(f)
	}
	if len(files) == 0 {
		return nil, ir.Diagnostics{{Rule: RuleSyntax, Message: "there is no source", Hint: "pass at least one file"}}
	}
	for _, f := range files {
		p.parse(f)
	}
	if len(p.diags) == 0 {
		p.checkLimits()
	}
	if len(p.diags) == 0 {
		p.check()
	}
	if len(p.diags) == 0 {
		p.findStartup(files[0])
	}
	if len(p.diags) > 0 {
		return nil, Sorted(p.diags)
	}
	return p, nil
}

const parseMode = parser.ParseComments | parser.SkipObjectResolution

func (p *Program) parse(f File) {
	if len(f.Text) > MaxBytes {
		p.diags = append(p.diags, TooLarge(f.Name))
		return
	}
	base := p.fset.Base()
	tree, err := parser.ParseFile(p.fset, f.Name, f.Text, parseMode)
	file := p.fset.File(token.Pos(base))
	p.files[file] = f
	var list scanner.ErrorList
	if errors.As(err, &list) {
		list.RemoveMultiples()
	}
	for _, e := range list {
		p.report(file.Pos(e.Pos.Offset), RuleSyntax, e.Msg, "the file must be Go that gofmt accepts")
	}
	if err != nil {
		return
	}
	if len(p.trees) > 0 && tree.Name.Name != p.trees[0].Name.Name {
		p.report(tree.Name.Pos(), RuleSyntax, fmt.Sprintf("this file is of package %s, but the first is of %s", tree.Name.Name, p.trees[0].Name.Name),
			"add each package with a call of its own")
	}
	p.trees = append(p.trees, tree)
}

// Pos returns the place that the user knows pos by.
func (p *Program) Pos(pos token.Pos) ir.Pos {
	file := p.fset.File(pos)
	if locate := p.files[file].Locate; locate != nil {
		at := file.PositionFor(pos, false)
		return locate(at.Line, at.Column)
	}
	at := p.fset.Position(pos)
	return ir.Pos{File: at.Filename, Line: at.Line, Column: at.Column}
}

// Start returns the position of the first package clause.
func (p *Program) Start() token.Pos { return p.trees[0].Package }

func (p *Program) diagnostic(pos token.Pos, rule, message, hint string) ir.Diagnostic {
	return ir.Diagnostic{Pos: p.Pos(pos), Rule: rule, Message: message, Hint: hint}
}

func (p *Program) report(pos token.Pos, rule, message, hint string) {
	p.diags = append(p.diags, p.diagnostic(pos, rule, message, hint))
}

// Sorted puts errors in the order of the text, with one for each position.
func Sorted(diags ir.Diagnostics) ir.Diagnostics {
	slices.SortStableFunc(diags, func(a, b ir.Diagnostic) int {
		return cmp.Or(strings.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column)
	})
	return slices.CompactFunc(diags, func(a, b ir.Diagnostic) bool {
		return a.Pos == b.Pos && (a.Pos.Column > 0 || a.Message == b.Message)
	})
}
