package source

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
)

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// checkFiles runs go/types. find returns an import and its full path. Where it has no package, an
// empty one stands in, whose uses have no type and raise no error.
func checkFiles(fset *token.FileSet, name string, trees []*ast.File, t *tables, find func(written string) (*types.Package, string)) (*Package, []types.Error) {
	var diags []types.Error
	config := types.Config{
		Sizes: types.SizesFor("gc", "amd64"),
		Importer: importer(func(written string) (*types.Package, error) {
			known, path := find(written)
			if known == nil {
				return types.NewPackage(path, guessName(path)), errors.New("it has not been read")
			}
			return known, nil
		}),
		Error: func(err error) {
			var e types.Error
			if errors.As(err, &e) && !isReportedElsewhere(e) {
				diags = append(diags, e)
			}
		},
	}
	p := &Package{tables: t, trees: trees}
	p.Types, _ = config.Check(name, fset, trees, p.Info) // each error has gone to config.Error
	p.index()
	return p, diags
}

// isReportedElsewhere reports whether e only matters to code that a kernel reaches, which gets a better error for it.
func isReportedElsewhere(e types.Error) bool {
	return strings.HasPrefix(e.Msg, "could not import ") || strings.HasSuffix(e.Msg, "missing function body") || strings.Contains(e.Msg, " with invalid type)")
}

var versionSuffix = regexp.MustCompile(`[/.]v\d+$`)

// guessName returns the name that a package of this path has by convention.
func guessName(importPath string) string {
	name := path.Base(versionSuffix.ReplaceAllString(importPath, ""))
	return name[strings.LastIndexByte(name, '-')+1:]
}

// check checks the package and the imports that have been read, afresh.
func (p *Program) check() {
	r := &round{Program: p, tables: newTables(), packages: map[string]*Package{}, errors: map[*Package][]types.Error{}}
	var main *Package
	done := make(chan any, 1)
	go func() { // go/types cannot be stopped, so it is left behind if it takes too long
		defer func() { done <- recover() }()
		main = r.checkPackage(p.trees[0].Name.Name, p.trees, func(written string) string { return written })
	}()
	patience := checkTime
	for _, f := range p.files {
		patience += checkTime * time.Duration(len(f.Text)>>20)
	}
	select {
	case <-time.After(patience):
		p.report(p.Start(), RuleLimit, fmt.Sprintf("checking the types takes more than %v", patience), "nest types less deeply")
		return
	case failure := <-done:
		if failure != nil {
			p.report(p.Start(), RuleTypes, fmt.Sprintf("Go's type checker fails on this package: %v", failure), "see what go vet says of it")
			return
		}
	}
	if len(r.cycles) > 0 {
		r.cycles[0].err = errors.New("it is part of an import cycle")
		p.check()
		return
	}
	p.Main, p.imported, p.nameless = main, r.packages, map[*ast.File][]string{}
	qualify(p.imported)
	for _, pkg := range p.imported {
		p.keepErrors(pkg, r.errors[pkg])
	}
	p.readAllDirectives(main, p.report)
	for _, d := range main.order {
		if p.files[p.fset.File(d.file.Package)].NoRoots {
			d.Kernel, d.Export, d.Promised = false, false, token.NoPos
		}
	}
	p.sortOut(r.errors[main])
}

func (p *Program) readAllDirectives(pkg *Package, report func(pos token.Pos, rule, message, hint string)) {
	for _, tree := range pkg.trees {
		file := p.fset.File(tree.Package)
		pkg.readDirectives(tree, file, p.files[file].Text, report)
	}
}

// keepErrors leaves the errors of an imported package with its declarations, until they are needed.
func (p *Program) keepErrors(pkg *Package, errs []types.Error) {
	keep := func(holders []*Decl, pos token.Pos, rule, message, hint string) {
		for _, d := range holders {
			d.diags = append(d.diags, p.diagnostic(pos, rule, message, hint))
		}
	}
	p.readAllDirectives(pkg, func(pos token.Pos, rule, message, hint string) {
		next := pkg.firstAfter(pos)
		keep(pkg.order[next:min(next+1, len(pkg.order))], pos, rule, message, hint)
	})
	for _, e := range errs {
		if message, _, _ := strings.Cut(e.Msg, "\n"); !strings.HasPrefix(message, "\t") {
			rule, message, hint := explain(message, "see what go vet says of that package; the device has only plain Go, and of package iter only the types")
			keep(pkg.declsAt(e.Pos), e.Pos, rule, message, hint)
		}
	}
}

// sortOut reports the type errors, except in declarations that lean on other packages
// or files. Those may be for the host alone, so they keep theirs until they are needed.
func (p *Program) sortOut(diags []types.Error) {
	if len(diags) == 0 {
		return
	}
	hostOnly := map[*Decl]bool{}
	for _, d := range p.Main.order {
		hostOnly[d] = p.usesImports(d)
	}
	for _, e := range diags {
		for _, d := range p.Main.declsAt(e.Pos) {
			hostOnly[d] = hostOnly[d] || isUndefined(e) && !p.inLibrary(e)
		}
	}
	p.spread(hostOnly)
	for _, e := range diags {
		if strings.HasPrefix(e.Msg, "\t") { // it continues the one before
			continue
		}
		message, _, _ := strings.Cut(e.Msg, "\n")
		rule, message, hint := explain(message, p.typeHint(e))
		diag, holders := p.diagnostic(e.Pos, rule, message, hint), p.Main.declsAt(e.Pos)
		if len(holders) == 0 || !hostOnly[holders[0]] {
			p.diags = append(p.diags, diag)
			continue
		}
		for _, d := range holders {
			d.diags = append(d.diags, diag)
		}
	}
}

var otherSource = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`as \*(rand|"math/rand/v2")\.PCG value in argument to (\S+\.)?New\b`)
})

// explain words a type error. One comes only from the device's own rand.New, and is no mistake in Go.
func explain(message, hint string) (rule, said, advice string) {
	if otherSource().MatchString(message) {
		return RuleSubset, "only a *rand.PCG works as the source of rand.New on the device", "write rand.New(rand.NewPCG(a, b)), or call the methods of your source directly"
	}
	return RuleTypes, message, hint
}

// usesImports reports whether d names anything of a package other than its own and the library.
func (p *Program) usesImports(d *Decl) bool {
	for n := range ast.Preorder(d.node) {
		id, _ := n.(*ast.Ident)
		switch obj := p.Main.Info.Uses[id].(type) {
		case nil:
		case *types.PkgName:
			if p.lib.of(obj.Imported()) == nil {
				return true
			}
		default:
			if pkg := p.packageOf(obj.Pkg()); pkg != nil && pkg.Qualifier != "" {
				return true
			}
		}
	}
	return false
}

// spread adds the declarations that name a type which is in the set.
func (p *Program) spread(set map[*Decl]bool) {
	users := map[*Decl][]*Decl{}
	var work []*Decl
	for _, d := range p.Main.order {
		for n := range ast.Preorder(d.node) {
			id, _ := n.(*ast.Ident)
			if name, isType := p.Main.Info.Uses[id].(*types.TypeName); isType && p.Main.decls[name] != nil {
				users[p.Main.decls[name]] = append(users[p.Main.decls[name]], d)
			}
		}
		if set[d] {
			work = append(work, d)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, user := range users[work[0]] {
			if !set[user] {
				set[user], work = true, append(work, user)
			}
		}
	}
}

func isUndefined(e types.Error) bool {
	return strings.HasPrefix(e.Msg, "undefined") || strings.Contains(e.Msg, " undefined (type ")
}

// missing returns the package of the library and the name that e says it lacks.
func (p *Program) missing(e types.Error) (pkg *types.Package, name string) {
	qualified, _ := strings.CutPrefix(e.Msg, "undefined: ")
	qualifier, name, _ := strings.Cut(qualified, ".")
	for _, known := range p.lib.packages {
		if known.Types.Name() == qualifier && slices.Contains(p.Main.Types.Imports(), known.Types) {
			name, _, _ = strings.Cut(name, " ")
			return known.Types, name
		}
	}
	return nil, ""
}

func (p *Program) inLibrary(e types.Error) bool {
	pkg, _ := p.missing(e)
	return pkg != nil && pkg.Path() == GPUPath // the others are not whole
}

func (p *Program) typeHint(e types.Error) string {
	if pkg, name := p.missing(e); pkg != nil {
		names := slices.DeleteFunc(pkg.Scope().Names(), func(name string) bool { return !token.IsExported(name) })
		return suggest.Hint(name, slices.Values(names), "the device has no such part of package "+pkg.Name())
	}
	switch {
	case isUndefined(e):
		return "declare or import it, or compile this file together with the one that has it"
	case strings.Contains(e.Msg, "mismatched types"), strings.HasPrefix(e.Msg, "cannot use "):
		return "convert one side, as in int32(len(x)) or int(gpu.GlobalX())"
	}
	return "the file must be Go that go vet accepts"
}
