// Package gosrc compiles GPU kernels that are written in a subset of plain Go. It is the simplest way to
// write a kernel. Mark each kernel with a directive, and import package kernel/gpu for the device's operations:
//
//	//gonvvm:kernel
//	func Saxpy(n int32, a float32, x, y []float32) {
//		if i := gpu.GlobalX(); i < n {
//			y[i] = a*x[i] + y[i]
//		}
//	}
//
// [File] and [Text] turn such source into a module, which package device runs. [Add] compiles several files
// into a module that can also hold other code. To compile ahead of time, use the command "gonvvm gen".
//
// The source means what it means in Go. Where Go would panic, the launch fails with the file and line.
// Anything that needs a heap or Go's runtime is refused, but only in code that a kernel reaches. All errors
// are returned as [ir.Diagnostics].
//
// A kernel can import other packages. Packages gpu, math, math/bits, cmp and iter are built in. Any other
// comes from [Options.Packages], or else from the go command, which is run in the folder of the source.
package gosrc

import (
	"io/fs"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/compile"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// MaxBytes is the size of the largest file.
const MaxBytes = source.MaxBytes

// Options says how to compile. The zero value keeps all of Go's checks.
type Options struct {
	_ [0]func() // not comparable, so that it can gain a list

	// NoChecks removes the checks of indices, slice bounds, divisors, shift counts and
	// nil pointers. What would have failed one is then undefined.
	NoChecks bool
	// Packages supplies imports without the go command. Each key is the import path of the root of
	// its file system, whose folders are the packages below that path. With the key "", the folders
	// are whole import paths, as in GOROOT/src or a vendor folder.
	Packages map[string]fs.FS
	// Tags are the build tags that choose the files of other packages. Nil means those of GOFLAGS.
	Tags []string
}

// forFile returns the compiler's options for the kernels in a file.
func (o Options) forFile(name string) compile.Options {
	return compile.Options{NoChecks: o.NoChecks, Imports: finder.New(name, o.Packages, o.Tags)}
}

// Source is one file of a package.
type Source struct {
	Name string // for positions
	Text string // the whole file
}

// File compiles the named file into a new module. The other files of its package are only
// read for the variables that they change when the package is initialised.
func File(path string, opts Options) (*ir.Module, error) {
	file, err := source.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return module(file, opts)
}

// Text compiles a string into a new module. name is the file name for positions.
func Text(name, text string, opts Options) (*ir.Module, error) {
	return module(source.File{Name: name, Text: text}, opts)
}

func module(file source.File, opts Options) (*ir.Module, error) {
	m := ir.NewModule()
	m.SetPosOf(nil, ir.Pos{File: file.Name})
	if err := compile.Add(m, opts.forFile(file.Name), file); err != nil {
		return nil, err
	}
	return m, nil
}

// Add compiles the files of one package into m, beside what it holds.
//
// The source calls a function of m, defined before or after, through a declaration that is
// marked //gonvvm:extern. The builder calls one of the source by its Go name, with
// kernel.Extern or [ir.Module.Extern]; if that comes after Add, mark the function //gonvvm:export.
//
// After an error, m holds the errors too, and cannot be compiled.
func Add(m *ir.Module, opts Options, files ...Source) error {
	list, first := make([]source.File, len(files)), ""
	for i, f := range files {
		list[i], first = source.File{Name: f.Name, Text: f.Text}, files[0].Name
	}
	return compile.Add(m, opts.forFile(first), list...)
}
