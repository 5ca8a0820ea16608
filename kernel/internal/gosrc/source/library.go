package source

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"sync"

	_ "github.com/gonvvm/gonvvm/kernel/gpu" // it fills gpusource
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/gpusource"
)

// GPUPath is the import path of package gpu.
const GPUPath = "github.com/gonvvm/gonvvm/kernel/gpu"

// runtimePath is the package of what the language itself needs. It cannot be imported.
const runtimePath = "gonvvm/runtime"

// std holds the device's versions of standard packages.
//
//go:embed std/*.txt
var std embed.FS

// library is the packages that kernels can import without a Go toolchain. It does not change once it is loaded.
type library struct {
	fset     *token.FileSet
	packages map[string]*Package
	// diags is empty, as a test makes sure.
	diags []string
}

var loadLibrary = sync.OnceValue(func() *library {
	l := &library{fset: token.NewFileSet(), packages: map[string]*Package{}}
	l.add("iter", std, "std/iter.txt")
	l.add("cmp", std, "std/cmp.txt")
	l.add("math", std, "std/math*.txt")
	l.add("math/bits", std, "std/bits.txt")
	l.add(runtimePath, std, "std/runtime*.txt")
	l.add(GPUPath, gpusource.Files, "*.go")
	return l
})

func (l *library) add(path string, files fs.FS, pattern string) {
	note := func(err error) {
		if err != nil {
			l.diags = append(l.diags, err.Error())
		}
	}
	names, err := fs.Glob(files, pattern)
	note(err)
	var trees []*ast.File
	var texts []string
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		note(err)
		tree, err := parser.ParseFile(l.fset, name, text, parseMode)
		note(err)
		trees, texts = append(trees, tree), append(texts, string(text))
	}
	p, diags := checkFiles(l.fset, path, trees, newTables(), func(path string) (*types.Package, string) { return l.imported(path), path })
	for _, e := range diags {
		note(e)
	}
	p.Library, l.packages[path] = true, p
	for i, tree := range trees {
		p.readDirectives(tree, l.fset.File(tree.Package), texts[i], func(_ token.Pos, _, message, _ string) {
			l.diags = append(l.diags, message)
		})
	}
}

// imported returns the package that an import of path gives, or nil.
func (l *library) imported(path string) *types.Package {
	if known := l.packages[path]; known != nil && path != runtimePath {
		return known.Types
	}
	return nil
}

// of returns the package of the library that pkg is, or nil.
func (l *library) of(pkg *types.Package) *Package {
	if pkg != nil && l.packages[pkg.Path()] != nil && l.packages[pkg.Path()].Types == pkg {
		return l.packages[pkg.Path()]
	}
	return nil
}

// Runtime returns a function that the language itself needs.
func (p *Program) Runtime(name string) *Decl {
	return p.Decl(p.lib.packages[runtimePath].Types.Scope().Lookup(name))
}
