// Package finder leads from an import path to the files of its package: among those that
// the program supplies, or else where the go command finds them.
package finder

import (
	"cmp"
	"go/build"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"
	"golang.org/x/mod/module"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
)

// Package is what is known of a package before it is parsed.
type Package struct {
	Path     string
	Standard bool
	// Imports leads from each path as it is written to the package that it means.
	Imports map[string]string
	// Files and Assembly have the base names of the Go and assembly files that the host builds.
	// For a standard package they are those of its portable version.
	Files, Assembly []string
	// Portable has the Go files that take the place of some of those in a build without assembly or unsafe.
	Portable []string
	// Folder is what stands before such a name in a position. It tells nothing of this machine
	// that the name of the kernels' own file does not.
	Folder string
	// Err says why the package cannot be used. Nothing but Path is then set.
	Err error

	dir fs.FS
	// portable has the rules that choose Portable.
	portable build.Context
}

// Open opens one of its files.
func (p *Package) Open(name string) (io.ReadCloser, error) {
	file, err := p.dir.Open(name)
	return file, errors.WithStack(err)
}

// Resolve returns the path of the package that an import of p means.
func (p *Package) Resolve(written string) string { return cmp.Or(p.Imports[written], written) }

// Finder finds the imports of one package of kernels, each once.
type Finder struct {
	// Tests gives the package in the kernels' folder its test files, as an external test sees it.
	Tests bool

	dir      string // as the user wrote it
	absolute string
	supplied map[string]fs.FS
	tags     []string
	known    map[string]*Package
}

// New returns the finder for the kernels in a file. If that has no folder on this machine,
// the current one stands in. Each key of supplied is the import path of the root of its value.
func New(file string, supplied map[string]fs.FS, tags []string) *Finder {
	dir := filepath.Dir(file)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = "."
	}
	absolute, _ := filepath.Abs(dir) // without it, the go command says what is wrong
	return &Finder{dir: dir, absolute: absolute, supplied: supplied, tags: tags, known: map[string]*Package{}}
}

// Tags returns the build tags that were given.
func (f *Finder) Tags() []string { return f.tags }

// Own returns the kernels' own package with only its assembly, which is that of their folder.
func (f *Finder) Own() *Package {
	p := &Package{Folder: filepath.ToSlash(f.dir), dir: os.DirFS(f.absolute)}
	names, _ := fs.Glob(p.dir, "*.[sS]") // the pattern is sound
	p.Assembly = f.matching(p, names)
	return p
}

// Find returns a package for each path. It runs the go command at most once.
func (f *Finder) Find(paths ...string) []*Package {
	var rest []string
	for _, path := range paths {
		if f.known[path] != nil {
			continue
		}
		if err := checkPath(path); err != nil {
			f.known[path] = &Package{Path: path, Err: err}
		} else if p := f.fromSupplied(path); p != nil {
			f.known[path] = p
		} else {
			rest = append(rest, path)
		}
	}
	if len(rest) > 0 {
		f.list(rest)
	}
	found := make([]*Package, len(paths))
	for i, path := range paths {
		found[i] = f.known[path]
	}
	return found
}

// checkPath refuses what the go command would take for a flag, a folder, a file or a pattern.
func checkPath(path string) error {
	if slices.Contains([]string{"all", "cmd", "main", "std", "tool", "work"}, path) || strings.Contains(path, "...") {
		return errors.New("that is not the path of one package")
	}
	return errors.WithStack(module.CheckImportPath(path))
}

// context returns the go command's rules for the files in dir.
func (f *Finder) context(dir fs.FS) build.Context {
	c := parser.BuildContext(f.tags)
	c.OpenFile = func(name string) (io.ReadCloser, error) { return dir.Open(filepath.ToSlash(name)) }
	return c
}

// matching returns those of some files of p that the host builds.
func (f *Finder) matching(p *Package, names []string) (built []string) {
	context := f.context(p.dir)
	for _, name := range names {
		if matches, err := context.MatchFile(".", name); matches || err != nil { // the error is then reported with its line
			built = append(built, name)
		}
	}
	return built
}
