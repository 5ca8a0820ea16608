package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/internal/base/wholefile"
)

// A form is a kind of file, by its extension.
type form string

const (
	irForm       form = ".ll"
	bitcodeForm  form = ".bc"
	ptxForm      form = ".ptx"
	cubinForm    form = ".cubin"
	ltoirForm    form = ".ltoir"
	fatbinForm   form = ".fatbin"
	artifactForm form = ".gonvvm"
	goForm       form = ".go"
	templateForm form = ".tmpl"
)

// formOf returns the form that a name promises, or "".
func formOf(path string) form {
	f := form(strings.ToLower(filepath.Ext(path)))
	if slices.Contains([]form{irForm, bitcodeForm, ptxForm, cubinForm, ltoirForm, fatbinForm, artifactForm, goForm, templateForm}, f) {
		return f
	}
	return ""
}

// output is where a command's result goes.
type output struct{ path string }

func (o *output) flag(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`, whole or not at all (default standard output)")
}

func (o *output) isStandard() bool { return o.path == "" || o.path == "-" }

// is reports whether the output is a name, of any kind, for the described file.
func (o *output) is(file fs.FileInfo, err error) bool {
	own, ownErr := os.Stat(o.path)
	return err == nil && ownErr == nil && !o.isStandard() && os.SameFile(own, file)
}

// checkName refuses a name that promises another form. If it is an input, there is a graver error to report.
func (o *output) checkName(cmd *cobra.Command, written form) error {
	linked, _ := cmd.Flags().GetStringArray("link") // not every command has it
	named, extension := formOf(o.path), strings.ToLower(filepath.Ext(o.path))
	if slices.Contains([]form{irForm, ptxForm, goForm}, written) && slices.Contains([]string{".o", ".obj", ".a", ".so"}, extension) {
		named = form(extension) // many binary forms go by these names, but no text does
	}
	if named == "" || named == written || slices.ContainsFunc(slices.Concat(cmd.Flags().Args(), linked), func(path string) bool { return o.is(os.Stat(path)) }) {
		return nil
	}
	return errors.Errorf("this command writes a %s file, which does not go with the name %s; change one of them", written, o.path)
}

// spare refuses an output that would destroy an input.
func (o *output) spare(name string, input fs.FileInfo, err error) error {
	if o.is(input, err) && input.Mode().IsRegular() {
		return errors.Errorf("the output %s is the input %s, which is left as it is; name another file", o.path, name)
	}
	return nil
}

// isTerminal reports whether the result would go to a character device other than the null one.
func (o *output) isTerminal(cmd *cobra.Command) bool {
	info, err := os.Stat(o.path)
	if file, ok := cmd.OutOrStdout().(*os.File); ok && o.isStandard() {
		info, err = file.Stat()
	}
	if err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return false
	}
	null, err := os.Stat(os.DevNull)
	return err != nil || !os.SameFile(info, null)
}

func (o *output) write(cmd *cobra.Command, text string) error {
	if err := cmd.Context().Err(); err != nil {
		return errors.WithStack(err)
	}
	if o.isStandard() {
		_, err := io.WriteString(cmd.OutOrStdout(), text)
		return errors.WithStack(err)
	}
	return wholefile.Write(o.path, []byte(text))
}
