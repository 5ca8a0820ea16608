package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/internal/backend/disasm"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

const stdinName = "<stdin>"

// inputs loads a command's files. It reads each once, since it may be a pipe, and keeps its
// text to show it with diagnostics.
type inputs struct {
	cmd   *cobra.Command
	out   output // which must be none of them
	texts map[string]string

	variants []any           // the data of templates, once there is one
	keys     map[string]bool // those that the templates read
}

func newInputs(cmd *cobra.Command, out output) *inputs {
	return &inputs{cmd: cmd, out: out, texts: map[string]string{}, keys: map[string]bool{}}
}

// file is an input that has been read, or a folder of Go source, which has no text.
type file struct {
	name, text string
	isFolder   bool
}

func (f file) isBitcode() bool {
	return object.KindOf([]byte(f.text[:min(len(f.text), 4)])) == object.Bitcode
}

func (f file) isPTX() bool {
	return object.KindOf([]byte(f.text)) == object.PTX || filepath.Ext(f.name) == ".ptx"
}

func (f file) isArtifact() bool { return strings.HasPrefix(f.text, object.ArtifactMagic) }

// readText returns the bytes of a file, or of standard input for its name.
func (in *inputs) readText(name string) (text string, err error) {
	if text, ok := in.texts[name]; ok {
		return text, nil
	}
	info, err := os.Stat(name)
	if stdin, ok := in.cmd.InOrStdin().(*os.File); ok && name == stdinName {
		info, err = stdin.Stat()
	}
	if err := in.out.spare(name, info, err); err != nil {
		return "", err
	}
	if name == stdinName {
		text, err = parser.Read(name, in.cmd.InOrStdin())
	} else {
		text, err = parser.ReadFile(name)
	}
	if err == nil {
		in.texts[name] = text
	}
	return text, err
}

func (in *inputs) read(path string) (f file, err error) {
	if f.name = path; path == "-" {
		f.name = stdinName
	} else if info, err := os.Stat(path); err == nil && info.IsDir() {
		return file{name: path, isFolder: true}, nil
	}
	if f.text, err = in.readText(f.name); err != nil {
		return f, err
	}
	if kind := object.KindOf([]byte(f.text)); (kind == "" || kind == object.PTX) && !f.isArtifact() {
		f.text = parser.Decode(f.text)
	}
	if strings.TrimSpace(f.text) == "" {
		return f, errors.Errorf("%s is empty; check the command that should have written it", f.name)
	}
	return f, nil
}

func (in *inputs) load(path string) (*ir.Module, error) {
	f, err := in.read(path)
	if err != nil {
		return nil, err
	}
	return in.module(f)
}

func (in *inputs) module(f file) (*ir.Module, error) {
	path, text := f.name, f.text
	if f.isArtifact() {
		return nil, errors.Errorf("%s is compiled code, which only gonvvm run takes; pass the source that it was built from", path)
	}
	if f.isBitcode() {
		m, _, err := disasm.Module(in.cmd.Context(), path, []byte(text))
		return m, err
	}
	flags := in.cmd.Flags()
	noChecks, err := flags.GetBool("no-checks")
	if err != nil {
		return nil, errors.WithStack(err)
	}
	options := gosrc.Options{NoChecks: noChecks, Tags: in.tags()}
	switch {
	case f.isFolder:
		return in.goPackage(path, options)
	case formOf(path) == templateForm || path == stdinName && (flags.Changed("set") || flags.Changed("data")):
		return in.render(f, options)
	case !parser.IsGo(path, text):
		return parse.Text(path, text)
	}
	if err := in.sparePackage(filepath.Dir(path)); err != nil && path != stdinName {
		return nil, err
	}
	if parser.IsBuilt(path, options.Tags...) {
		return gosrc.File(path, options)
	}
	return gosrc.Text(path, text, options)
}

// text returns a file that a diagnostic names: an input, or one beside it.
func (in *inputs) text(path string) string {
	for name, bitcode := range in.texts {
		if path == disasm.TextName(name) {
			_, text, _ := disasm.Module(in.cmd.Context(), name, []byte(bitcode)) // its errors are being shown
			return text
		}
	}
	text, ok := in.texts[path]
	if info, err := os.Stat(path); !ok && err == nil && info.Mode().IsRegular() {
		text, _ = parser.ReadFile(path) // if it cannot be read, no line is shown
	}
	return text
}

// errShown ends a command whose errors have been written out.
var errShown = errors.New("the errors have been shown")

// explain shows the diagnostics in err with their source lines. Other errors pass through.
func (in *inputs) explain(err error) error {
	var ds ir.Diagnostics
	if !errors.As(err, &ds) {
		return err
	}
	in.show(ds)
	return errShown
}

func (in *inputs) show(ds ir.Diagnostics) {
	const withSource = 200 // each costs a pass over its file, and nobody reads more
	decoded := map[string]string{}
	for i, d := range ds {
		if _, ok := decoded[d.Pos.File]; !ok {
			decoded[d.Pos.File] = parser.Decode(in.text(d.Pos.File))
		}
		source := decoded[d.Pos.File]
		if i >= withSource {
			source = ""
		}
		fmt.Fprintln(in.cmd.ErrOrStderr(), d.WithSource(source))
	}
}
