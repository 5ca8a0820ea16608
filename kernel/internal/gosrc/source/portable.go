package source

import (
	"embed"
	"path"
	"strings"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
)

// portable has, for some standard packages, what stands in on the device for the parts
// that need unsafe, recursion, an interface, initialisation or an intrinsic of Go's compiler.
//
//go:embed portable/*.txt
var portable embed.FS

// makePortable adds the file that there is for a standard package, and takes the names from what it replaces.
func (p *Program) makePortable(pkg *finder.Package) {
	text, err := portable.ReadFile("portable/" + strings.ReplaceAll(pkg.Path, "/", "_") + ".txt")
	if err != nil {
		return
	}
	theirs := p.trees
	if p.parse(File{Name: path.Join(pkg.Folder, "gonvvm.go"), Text: string(text), unit: pkg.Path}); len(p.diags) > 0 {
		return
	}
	replaced := declared(theirs)
	for key := range declared(p.trees[len(theirs):]) {
		if old := replaced[key]; old != nil {
			old.name.Name = "_"
		}
	}
}
