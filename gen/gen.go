// Package gen compiles kernels ahead of time, into a Go file that you commit. The file holds the compiled
// code and a typed method to launch each kernel. A program that is built with it needs no compiler at
// run time, only the NVIDIA driver or the simulator.
//
// For kernels in a source file, use the command "gonvvm gen". For kernels that your Go code builds, call
// [Write] from a small program that go generate runs. Call [Check] from a test, to learn when the file is stale.
package gen

import (
	"cmp"
	"context"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/wholefile"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// ErrStale means that a generated file is missing, out of date or edited, and
// that [Write] would correct it. The error itself says which.
var ErrStale = errors.New("the generated file is stale")

// Options control what is generated.
type Options struct {
	_ struct{}

	// Package is the name in the package clause. It defaults to $GOPACKAGE, which
	// go generate sets.
	Package string
	// Prefix is part of every name that the file declares, so that several files
	// can share a package: "Blur" gives LoadBlur and BlurModule, and "blur" gives
	// unexported names. It defaults to the file's base name, so that blur.go and
	// blur_gen.go give "Blur", or to "Kernels" where there is no such name.
	Prefix string
	// SourceTypes says that the file joins the package of the kernels' Go source. Arguments
	// and buffers then have the types that the source declares, instead of copies.
	SourceTypes bool
	// Compile controls the back end. A zero Arch is target.Default, never the GPU's.
	// Its Format can ask for PTX, cubins or both.
	Compile nvptx.Options
	// Archs, in place of Compile.Arch, embeds the kernels once for each target. The
	// loader then takes the best for the device.
	Archs []target.Arch
	// Warn, if it is not nil, is given the warnings of a compile that has any.
	Warn func(ir.Diagnostics)
}

// Source compiles m and returns the text of the Go file. The same module, options
// and back end give the same bytes. Its errors are those of [nvptx.Compile].
func Source(ctx context.Context, m *ir.Module, opts Options) ([]byte, error) {
	if err := opts.complete(""); err != nil {
		return nil, err
	}
	m = friend.Frozen(m).(*ir.Module) // it is printed and compiled for each target
	h, err := newHeader(m, &opts)
	if err != nil {
		return nil, err
	}
	targets := slices.Repeat([]nvptx.Options{opts.Compile}, len(opts.Archs))
	for i, arch := range opts.Archs {
		targets[i].Arch = arch
	}
	built, err := nvptx.Build(ctx, m, targets...)
	if err != nil {
		return nil, err
	}
	if warnings := built.Warnings(); opts.Warn != nil && len(warnings) > 0 {
		opts.Warn(warnings)
	}
	body, err := render(built.Programs, &opts)
	if err != nil {
		return nil, err
	}
	return []byte(h.seal(body)), nil
}

// Write puts the result of [Source] at path, whole or not at all. It leaves alone
// a file that would not change, and refuses to replace one that it did not generate.
func Write(ctx context.Context, path string, m *ir.Module, opts Options) error {
	if err := opts.complete(path); err != nil {
		return err
	}
	old, err := readGenerated(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	text, err := Source(ctx, m, opts)
	if err != nil || string(text) == old {
		return err
	}
	return wholefile.Write(path, text)
}

// Check returns an error that wraps [ErrStale] unless the file at path was written
// from the same module and options, and has not been edited since. It writes
// nothing and needs no back end; nor does it matter which version of one compiled
// the file, or whether the lines now end in CRLF.
func Check(path string, m *ir.Module, opts Options) error {
	if err := opts.complete(path); err != nil {
		return err
	}
	want, err := newHeader(m, &opts)
	if err != nil {
		return err
	}
	text, err := readGenerated(path)
	if errors.Is(err, fs.ErrNotExist) {
		return stale(path, "does not exist")
	}
	if err != nil {
		return err
	}
	have, intact := readHeader(text)
	if have.isNewer() {
		return errors.Errorf("%s is in format %s, and this gonvvm knows only %d; upgrade gonvvm",
			path, have[formatKey], formatVersion)
	}
	if !intact {
		return stale(path, "was edited after it was generated; make the change in the kernels' source instead")
	}
	if changes := have.changesTo(want); len(changes) > 0 {
		return stale(path, "is out of date: "+strings.Join(changes, "; "))
	}
	return nil
}

// complete fills in the defaults for a file at path, which may be empty.
func (o *Options) complete(path string) error {
	o.Package = cmp.Or(o.Package, os.Getenv("GOPACKAGE"))
	o.Prefix = cmp.Or(o.Prefix, defaultPrefix(path))
	if len(o.Archs) == 0 {
		o.Archs, o.Compile.Arch = []target.Arch{cmp.Or(o.Compile.Arch, target.Default)}, 0
	}
	switch {
	case o.Compile.Arch != 0:
		return errors.New("both Archs and Compile.Arch are set; list every target in Archs")
	case slices.Contains(o.Archs, 0):
		return errors.New("one of Archs is zero; name each target")
	case o.Compile.Format&nvptx.LTOIR != 0:
		return errors.New("no driver loads LTO-IR, so it cannot be embedded; use PTX, cubins or both")
	case o.Package == "":
		return errors.New("no package is named; set Options.Package, or run under go generate")
	case o.Package == "_" || !token.IsIdentifier(o.Package):
		return errors.Errorf("%q cannot name a Go package; use a name such as kernels", o.Package)
	case !token.IsIdentifier(o.Prefix):
		return errors.Errorf("the prefix %q is not a Go identifier; use one such as Blur", o.Prefix)
	}
	return nil
}

// readGenerated returns a file of ours as it was before an editor or git gave it
// a byte order mark or CRLF. Any other file is an error.
func readGenerated(path string) (string, error) {
	if path == "" {
		return "", errors.New("the path of the generated file is empty")
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", errors.WithStack(err)
	}
	if !info.Mode().IsRegular() {
		return "", errors.Errorf("%s is not a regular file; name a Go file, such as kernels_gen.go", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", errors.WithStack(err)
	}
	text := parser.Decode(string(data))
	if !isGenerated(text) {
		return "", errors.Errorf("%s was not generated by gonvvm, and is left as it is; name another file, or remove this one", path)
	}
	return text, nil
}

// staleError is ErrStale with a whole message of its own.
type staleError string

func (e staleError) Error() string { return string(e) }
func (staleError) Unwrap() error   { return ErrStale }

func stale(path, why string) error {
	dir := filepath.Dir(path)
	if filepath.IsLocal(dir) && dir != "." {
		dir = "./" + dir // or the go command would take it for an import path
	}
	return errors.WithStack(staleError(path + " " + why + "\n  hint: run \"go generate " + filepath.ToSlash(dir) + "\""))
}
