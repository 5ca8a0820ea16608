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
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
)

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }

// checkFiles runs go/types. An import from outside the library gives an empty package,
// whose uses have no type and raise no error.
func (l *library) checkFiles(fset *token.FileSet, name string, trees []*ast.File) (*Package, []types.Error) {
	var diags []types.Error
	config := types.Config{
		Sizes: types.SizesFor("gc", "amd64"),
		Importer: importer(func(path string) (*types.Package, error) {
			if known := l.packages[path]; known != nil && path != runtimePath {
				return known.Types, nil
			}
			return types.NewPackage(path, guessName(path)), errors.New("it is not for the device")
		}),
		Error: func(err error) {
			var e types.Error
			if errors.As(err, &e) && !strings.HasPrefix(e.Msg, "could not import ") {
				diags = append(diags, e)
			}
		},
	}
	p := &Package{Info: &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	p.Types, _ = config.Check(name, fset, trees, p.Info) // each error has gone to config.Error
	return p, diags
}

var versionSuffix = regexp.MustCompile(`[/.]v\d+$`)

// guessName returns the name that a package of this path has by convention.
func guessName(importPath string) string {
	name := path.Base(versionSuffix.ReplaceAllString(importPath, ""))
	return name[strings.LastIndexByte(name, '-')+1:]
}

func (p *Program) check() {
	type outcome struct {
		pkg   *Package
		diags []types.Error
		panic any
	}
	done := make(chan outcome, 1)
	go func() { // go/types cannot be stopped, so it is left behind if it takes too long
		var o outcome
		defer func() {
			o.panic = recover()
			done <- o
		}()
		o.pkg, o.diags = p.lib.checkFiles(p.fset, p.trees[0].Name.Name, p.trees)
	}()
	patience := checkTime
	for _, f := range p.files {
		patience += checkTime * time.Duration(len(f.Text)>>20)
	}
	select {
	case <-time.After(patience):
		p.report(p.Start(), RuleLimit, fmt.Sprintf("checking the types takes more than %v", patience), "nest types less deeply")
	case o := <-done:
		if o.panic != nil {
			p.report(p.Start(), RuleTypes, fmt.Sprintf("Go's type checker fails on this package: %v", o.panic), "see what go vet says of it")
			return
		}
		p.Main = o.pkg
		p.Main.index(p.trees)
		for _, tree := range p.trees {
			file := p.fset.File(tree.Package)
			p.Main.readDirectives(tree, file, p.files[file].Text, p.report)
		}
		p.sortOut(o.diags)
	}
}

// sortOut reports the type errors, except in declarations that lean on other packages
// or files. Those may be for the host alone, so they keep theirs until they are needed.
func (p *Program) sortOut(diags []types.Error) {
	hostOnly := map[*Decl]bool{}
	for _, d := range p.Main.order {
		p.findForeign(d)
		hostOnly[d] = len(d.diags) > 0
	}
	for _, e := range diags {
		for _, d := range p.Main.declsAt(e.Pos) {
			hostOnly[d] = hostOnly[d] || isUndefined(e) && !p.inLibrary(e)
		}
	}
	if len(diags) > 0 {
		p.spread(hostOnly)
	}
	for _, e := range diags {
		if strings.HasPrefix(e.Msg, "\t") { // it continues the one before
			continue
		}
		message, _, _ := strings.Cut(e.Msg, "\n")
		diag, holders := p.diagnostic(e.Pos, RuleTypes, message, p.typeHint(e)), p.Main.declsAt(e.Pos)
		switch {
		case e.Msg == "missing function body" || strings.HasPrefix(e.Msg, "generic function is missing function body"):
		case len(holders) == 0 || !hostOnly[holders[0]]:
			p.diags = append(p.diags, diag)
		default:
			for _, d := range holders {
				d.diags = append(d.diags, diag)
			}
		}
	}
}

// spread adds the declarations that name a type which is in the set.
func (p *Program) spread(set map[*Decl]bool) {
	users := map[*Decl][]*Decl{}
	var work []*Decl
	for _, d := range p.Main.order {
		p.Main.mentions(d.node, func(used *Decl) {
			if _, isType := used.Object.(*types.TypeName); isType {
				users[used] = append(users[used], d)
			}
		})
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

// findForeign gives d an error for each use of a package that the device lacks.
func (p *Program) findForeign(d *Decl) {
	ast.Inspect(d.node, func(n ast.Node) bool {
		selector, ok := n.(*ast.SelectorExpr)
		if !ok {
			return true
		}
		id, _ := selector.X.(*ast.Ident)
		if name, ok := p.Main.Info.Uses[id].(*types.PkgName); ok && p.lib.of(name.Imported()) == nil {
			importPath := name.Imported().Path()
			d.diags = append(d.diags, p.diagnostic(n.Pos(), RuleSubset,
				fmt.Sprintf("%s.%s: package %s cannot be used on the device", id.Name, selector.Sel.Name, importPath), importHint(importPath)))
		}
		return true
	})
}

func importHint(importPath string) string {
	switch guessName(importPath) {
	case "fmt", "log":
		return "print with gpu.Printf, and stop with panic and a constant message"
	case "atomic", "sync":
		return "use gpu.AtomicAdd and its kin, and gpu.Barrier"
	case "minifloat", "float16":
		return "use gpu.F16 or gpu.BF16; the host can pass buffers of either kind"
	case "rand":
		return "compute a hash of the thread's index and a seed"
	case "unsafe":
		return "use slices, and math.Float32bits and its kin"
	}
	return "kernels can use gpu, math, math/bits, cmp and iter; copy other code into the package"
}
