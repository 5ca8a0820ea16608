// Package source parses and type-checks a package of kernels and the imports that they reach,
// and answers the compiler's questions about their text.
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
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// The rules of the diagnostics.
const (
	RuleSyntax    = "go-syntax"
	RuleTypes     = "go-types"
	RuleImport    = "go-import"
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
	// NoRoots leaves out its kernels and exports, unless those of another file reach them.
	NoRoots bool
	// onDisk says that Name is its path. It is then the only file given, and may have siblings.
	onDisk bool
	// unit is the import path of its package, unless that is the kernels' own.
	unit string
}

// Package is a checked package: that of the kernels, an imported one, or one of the library.
type Package struct {
	Types *types.Package
	// Library is set for the packages that the compiler brings along.
	Library bool
	// Qualifier is set for an imported package, and tells it from the others.
	Qualifier string
	// Sealed is set for an imported package of Go or of gonvvm. Its variables are not for the host to set.
	Sealed bool
	*tables

	trees []*ast.File
	order []*Decl
}

// tables are shared by the packages of a program, so that each knows what the others declare and change.
type tables struct {
	Info    *types.Info
	decls   map[types.Object]*Decl
	changed map[*types.Var]bool
	gotos   map[types.Object]token.Pos
	unroll  map[ast.Stmt]int
	// definitions has the text of each type and constant, also of those within functions.
	definitions map[types.Object]ast.Expr
	spellings   map[ast.Expr]spelling
}

func newTables() *tables {
	return &tables{
		Info: &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{}, Defs: map[*ast.Ident]types.Object{},
			Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
		decls: map[types.Object]*Decl{}, changed: map[*types.Var]bool{}, gotos: map[types.Object]token.Pos{}, unroll: map[ast.Stmt]int{},
		definitions: map[types.Object]ast.Expr{}, spellings: map[ast.Expr]spelling{},
	}
}

// Program is the package of the kernels, with its imports and the library.
type Program struct {
	Main *Package
	// CallsOut is set if a function that is reached stands for other code, which can change the variables that it sees.
	CallsOut bool

	fset   *token.FileSet
	files  map[*token.File]File
	trees  []*ast.File
	lib    *library
	diags  ir.Diagnostics
	atInit map[token.Pos]token.Pos
	// inAssembly leads from the position of a variable to the file that fills it or keeps its address.
	inAssembly map[token.Pos]string

	finder   *finder.Finder
	units    map[string]*unit
	imported map[string]*Package
	nameless map[*ast.File][]string
	// unread is a package that cannot be read, and may change the variables of the imported ones.
	unread *finder.Package
}

// Load reads the files of one package, and the imports that its kernels, its exports and any further
// roots reach. The program is nil if there are errors. Those that only matter to code which runs on
// the device are left for [Program.Diagnostics].
func Load(files []File, imports *finder.Finder, isRoot func(*Decl) bool) (*Program, ir.Diagnostics) {
	p := &Program{fset: token.NewFileSet(), files: map[*token.File]File{}, lib: loadLibrary(), finder: imports, units: map[string]*unit{}}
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
	var reached []*Decl
	if len(p.diags) == 0 {
		reached = p.loadImports(isRoot)
	}
	if len(p.diags) == 0 {
		p.findStartup(files[0], reached)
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

func (p *Program) report(pos token.Pos, rule, message, hint string) {
	p.diags = append(p.diags, ir.Diagnostic{Pos: p.Pos(pos), Rule: rule, Message: message, Hint: hint})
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
