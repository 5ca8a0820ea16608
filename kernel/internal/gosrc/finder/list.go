package finder

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"
	"golang.org/x/tools/go/packages"
)

// list asks the go command for some packages, and keeps all that they import too. It compiles nothing.
func (f *Finder) list(paths []string) {
	config := &packages.Config{
		Dir:  f.absolute,
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule,
	}
	if f.tags != nil {
		config.BuildFlags = []string{"-tags=" + strings.Join(f.tags, ",")}
	}
	roots, err := packages.Load(config, paths...)
	for listed := range packages.Postorder(roots) {
		if f.known[listed.PkgPath] != nil {
			continue
		}
		if f.known[listed.PkgPath] = f.fromSupplied(listed.PkgPath); f.known[listed.PkgPath] == nil {
			f.known[listed.PkgPath] = f.fromListed(listed)
		}
	}
	if _, missing := exec.LookPath("go"); err != nil && missing != nil {
		err = errors.New("finding it takes the go command, which is not on the PATH")
	} else if err != nil {
		_, said, _ := strings.Cut(err.Error(), "stderr: ")
		err = oneLine(cmp.Or(said, err.Error()))
	}
	for _, path := range paths {
		if f.known[path] == nil {
			f.known[path] = &Package{Path: path, Err: cmp.Or(err, errors.New("the go command does not list it"))}
		}
	}
}

func oneLine(text string) error { return errors.New(strings.Join(strings.Fields(text), " ")) }

func (f *Finder) fromListed(listed *packages.Package) *Package {
	if len(listed.Errors) > 0 {
		first := listed.Errors[0]
		if first.Pos != "" {
			if !filepath.IsAbs(first.Pos) { // it starts from where the go command ran
				first.Pos = filepath.Join(f.dir, first.Pos)
			}
			first.Msg = first.Pos + ": " + first.Msg
		}
		return &Package{Path: listed.PkgPath, Err: oneLine(first.Msg)}
	}
	p := &Package{
		Path: listed.PkgPath, Folder: listed.PkgPath, Standard: listed.Module == nil && IsStandard(listed.PkgPath),
		Imports: map[string]string{}, dir: os.DirFS(listed.Dir),
	}
	if listed.Module != nil && listed.Module.Main {
		p.Folder = cmp.Or(f.nearby(listed.Module.Dir, listed.Dir), p.Folder)
	}
	for written, imported := range listed.Imports {
		p.Imports[written] = imported.PkgPath
	}
	built := baseNames(listed.GoFiles, listed.OtherFiles)
	f.choose(p, built, append(baseNames(listed.IgnoredFiles), built...))
	if f.Tests && listed.Dir == f.absolute {
		tests, _ := fs.Glob(p.dir, "*_test.go") // the pattern is sound
		p.Files = append(p.Files, only(f.matching(p, tests), func(name string) bool { return p.head(name).Name.Name == listed.Name })...)
	}
	return p
}

// nearby names a folder in the way that the kernels' folder was named, if both are in one module. Else it returns "".
func (f *Finder) nearby(module, dir string) string {
	within, _ := filepath.Rel(module, f.absolute)
	way, err := filepath.Rel(f.absolute, dir)
	if err != nil || !filepath.IsLocal(within) {
		return ""
	}
	return filepath.ToSlash(filepath.Join(f.dir, way))
}

func baseNames(lists ...[]string) []string {
	names := slices.Concat(lists...)
	for i, name := range names {
		names[i] = filepath.Base(name)
	}
	return names
}
