package source

import (
	"go/ast"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"

	irparser "github.com/gonvvm/gonvvm/internal/llvm/parser"
)

// ReadFile reads a file, or enough of it to tell that it is too large.
func ReadFile(path string) (File, error) {
	file, err := os.Open(path)
	if err != nil {
		return File{}, errors.WithStack(err)
	}
	f, err := read(path, file)
	f.onDisk = true
	return f, err
}

func read(name string, file io.ReadCloser) (File, error) {
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxBytes+1))
	text := string(data)
	if len(text) <= MaxBytes { // or it stays too large
		text = irparser.Decode(text)
	}
	return File{Name: name, Text: text}, errors.WithStack(err)
}

// siblings parses the other files of the package of path. It leaves out those that Go
// could not compile together with it.
func (p *Program) siblings(path string) (trees []*ast.File) {
	entries, _ := os.ReadDir(filepath.Dir(path)) // the file itself can be read, even if its folder cannot
	for _, entry := range entries {
		name := strings.TrimSuffix(path, filepath.Base(path)) + entry.Name()
		if name == path || !irparser.IsBuilt(name, p.finder.Tags()...) {
			continue
		}
		pair := &Program{fset: p.fset, files: p.files, trees: slices.Clip(p.trees)}
		if file, err := ReadFile(name); err == nil {
			if pair.parse(file); len(pair.diags) == 0 && !p.redeclares(pair.trees[1]) {
				trees = append(trees, pair.trees[1])
			}
		}
	}
	return trees
}

func (p *Program) redeclares(tree *ast.File) (found bool) {
	ast.Inspect(tree, func(n ast.Node) bool {
		var names []*ast.Ident
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.FuncDecl:
			if n.Recv == nil {
				names = append(names, n.Name)
			}
		case *ast.TypeSpec:
			names = append(names, n.Name)
		case *ast.ValueSpec:
			names = n.Names
		}
		found = found || slices.ContainsFunc(names, func(name *ast.Ident) bool { return p.Main.Types.Scope().Lookup(name.Name) != nil })
		return false
	})
	return found
}
