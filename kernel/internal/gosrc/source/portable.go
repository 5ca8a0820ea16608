package source

import (
	"embed"
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// portable has, for some standard packages, what stands in on the device for the parts
// that need unsafe, recursion, an interface or initialisation.
//
//go:embed portable/*.txt
var portable embed.FS

// makePortable adds the file that there is for a standard package, and removes what it replaces.
func (p *Program) makePortable(pkg *finder.Package) {
	text, err := portable.ReadFile("portable/" + strings.ReplaceAll(pkg.Path, "/", "_") + ".txt")
	if err != nil {
		return
	}
	theirs := p.trees
	if p.parse(File{Name: path.Join(pkg.Folder, "gonvvm.go"), Text: string(text), unit: pkg.Path}); len(p.diags) > 0 {
		return
	}
	var replaced []string
	for _, decl := range p.trees[len(theirs)].Decls {
		replaced = append(replaced, namesOf(decl)...)
	}
	isReplaced := func(n ast.Node) bool {
		return slices.ContainsFunc(namesOf(n), func(name string) bool { return slices.Contains(replaced, name) })
	}
	for _, tree := range theirs {
		for _, decl := range tree.Decls {
			if group, ok := decl.(*ast.GenDecl); ok {
				group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return isReplaced(spec) })
			}
		}
		tree.Decls = slices.DeleteFunc(tree.Decls, func(decl ast.Decl) bool { return isReplaced(decl) })
	}
}

// namesOf returns what a declaration or one of its lines declares. A method has its receiver's type before it.
func namesOf(n ast.Node) (names []string) {
	switch n := n.(type) {
	case *ast.FuncDecl:
		if n.Recv.NumFields() > 0 {
			return []string{types.ExprString(n.Recv.List[0].Type) + "." + n.Name.Name}
		}
		return []string{n.Name.Name}
	case *ast.GenDecl:
		for _, spec := range n.Specs {
			names = append(names, namesOf(spec)...)
		}
	case *ast.TypeSpec:
		return []string{n.Name.Name}
	case *ast.ValueSpec:
		for _, name := range n.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
