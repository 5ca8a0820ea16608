package source

import (
	"go/ast"
	"go/token"
)

// declaration is one name at the top of a file that has not been checked. Renaming it to _ takes it out
// of its package, and leaves iota and the directives of its neighbours as they are.
type declaration struct {
	name  *ast.Ident
	node  ast.Node     // its function or its line
	group *ast.GenDecl // of a line
	value ast.Expr     // if it has one of its own
}

// declared returns what some files declare, by name. A method has the name of its type and a dot before it.
func declared(trees []*ast.File) map[string]*declaration {
	all := map[string]*declaration{}
	for _, tree := range trees {
		for _, decl := range tree.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				all[receiverPrefix(decl)+decl.Name.Name] = &declaration{name: decl.Name, node: decl}
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					switch spec := spec.(type) {
					case *ast.TypeSpec:
						all[spec.Name.Name] = &declaration{name: spec.Name, node: spec, group: decl}
					case *ast.ValueSpec:
						for i, name := range spec.Names {
							if all[name.Name] = (&declaration{name: name, node: spec, group: decl}); len(spec.Values) == len(spec.Names) {
								all[name.Name].value = spec.Values[i]
							}
						}
					}
				}
			}
		}
	}
	delete(all, "_")
	delete(all, "init")
	return all
}

func receiverPrefix(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() > 0 {
		for n := range ast.Preorder(fn.Recv.List[0].Type) {
			if id, ok := n.(*ast.Ident); ok {
				return id.Name + "."
			}
		}
	}
	return ""
}

// meaning returns the syntax that decides what d is. For a constant that counts or repeats, that is its whole group.
func (d *declaration) meaning() ast.Node {
	if d.group == nil || d.group.Tok != token.CONST {
		return d.node
	}
	for n := range ast.Preorder(d.node) {
		if id, ok := n.(*ast.Ident); d.value == nil || ok && id.Name == "iota" {
			return d.group
		}
	}
	return d.node
}
