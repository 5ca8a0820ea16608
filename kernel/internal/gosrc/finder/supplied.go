package finder

import (
	"cmp"
	"go/ast"
	goparser "go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"
)

// fromSupplied returns nil unless a supplied folder with Go files has this path. The longest key wins.
func (f *Finder) fromSupplied(importPath string) *Package {
	for _, root := range slices.Backward(slices.Sorted(maps.Keys(f.supplied))) {
		below, ok := strings.CutPrefix(importPath+"/", root+"/")
		if !ok && root != "" {
			continue
		}
		if f.supplied[root] == nil {
			return &Package{Path: importPath, Err: errors.Errorf("the file system for %q is nil", root)}
		}
		dir, err := fs.Sub(f.supplied[root], cmp.Or(strings.TrimSuffix(below, "/"), "."))
		if err != nil {
			continue
		}
		entries, _ := fs.ReadDir(dir, ".") // it is in another, or nowhere
		var names []string
		for _, entry := range entries {
			if !entry.IsDir() && !strings.HasSuffix(entry.Name(), "_test.go") {
				names = append(names, entry.Name())
			}
		}
		if slices.ContainsFunc(names, isGo) {
			return f.read(&Package{Path: importPath, Folder: importPath, Standard: root == "" && IsStandard(importPath), dir: dir}, names)
		}
	}
	return nil
}

func isGo(name string) bool { return path.Ext(name) == ".go" }

// read completes p from the names in its folder.
func (f *Finder) read(p *Package, names []string) *Package {
	built := f.matching(p, names)
	p.Imports = map[string]string{}
	for _, name := range built {
		for _, written := range ImportsOf(p.head(name)) {
			p.Imports[written] = written
		}
	}
	if f.choose(p, built, names); len(p.Files) == 0 {
		return &Package{Path: p.Path, Err: errors.New("build constraints exclude all of its files")}
	}
	return p
}

// head parses a file up to its imports, if it is Go. Its errors are for whoever parses all of it.
func (p *Package) head(name string) *ast.File {
	var text []byte
	if isGo(name) {
		text, _ = fs.ReadFile(p.dir, name)
	}
	head, _ := goparser.ParseFile(token.NewFileSet(), name, string(text), goparser.ImportsOnly)
	return head
}

// ImportsOf returns the paths that some files import, as they are written.
func ImportsOf(trees ...*ast.File) (paths []string) {
	for _, tree := range trees {
		for _, spec := range tree.Imports {
			if written, err := strconv.Unquote(spec.Path.Value); err == nil {
				paths = append(paths, written)
			}
		}
	}
	return paths
}
