package source

import (
	"go/ast"
	"go/build"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestTheLibraryIsSound(t *testing.T) {
	if diags := loadLibrary().diags; len(diags) > 0 {
		t.Error(diags)
	}
}

// realPackage checks the declarations of a package in GOROOT.
func realPackage(t *testing.T, path string) *types.Package {
	t.Helper()
	found, err := build.Import(path, "", 0)
	if err != nil {
		t.Fatal(err)
	}
	fset := token.NewFileSet()
	var trees []*ast.File
	for _, name := range found.GoFiles {
		tree, err := parser.ParseFile(fset, filepath.Join(found.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		trees = append(trees, tree)
	}
	pkg, _ := checkFiles(fset, path, trees, newTables(), func(path string) (*types.Package, string) { return nil, path }) // its own imports do not matter
	return pkg.Types
}

var parameterName = regexp.MustCompile(`([(,] ?)\w+ `)

// describe leaves out the names of parameters and results.
func describe(obj types.Object) string {
	if c, ok := obj.(*types.Const); ok {
		return c.Type().String() + " " + constant.ToFloat(c.Val()).ExactString()
	}
	sig, ok := obj.Type().Underlying().(*types.Signature)
	if !ok {
		return obj.Type().Underlying().String()
	}
	text := parameterName.ReplaceAllString(sig.Params().String(), "$1") + parameterName.ReplaceAllString(sig.Results().String(), "$1")
	for p := range sig.TypeParams().TypeParams() {
		text += " " + p.Constraint().String()
	}
	return text
}

func TestTheLibraryAgreesWithGo(t *testing.T) {
	lacking := []string{"iter.Pull", "iter.Pull2"} // they need goroutines
	exported := func(p *types.Package) []string {
		return slices.DeleteFunc(p.Scope().Names(), func(name string) bool { return !token.IsExported(name) || slices.Contains(lacking, p.Path()+"."+name) })
	}
	for _, path := range []string{"math", "math/bits", "cmp", "iter"} {
		ours, theirs := loadLibrary().packages[path].Types, realPackage(t, path)
		if !slices.Equal(exported(ours), exported(theirs)) {
			t.Fatalf("%s has %v, but Go's has %v", path, exported(ours), exported(theirs))
		}
		for _, name := range exported(ours) {
			if got, want := describe(ours.Scope().Lookup(name)), describe(theirs.Scope().Lookup(name)); got != want {
				t.Errorf("%s.%s is %s, but Go's is %s", path, name, got, want)
			}
		}
	}
}
