package main

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"

	"github.com/gonvvm/gonvvm/internal/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
)

const stdinName = "<stdin>"

// inputs loads a command's files, and keeps their text to show it with diagnostics.
type inputs struct {
	cmd   *cobra.Command
	texts map[string]string
}

func newInputs(cmd *cobra.Command) *inputs { return &inputs{cmd, map[string]string{}} }

func (in *inputs) load(path string) (*ir.Module, error) {
	var text string
	var err error
	if path == "-" {
		path = stdinName
		text, err = parser.Read(path, in.cmd.InOrStdin())
	} else {
		text, err = parser.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	in.texts[path] = text
	flags := in.cmd.Flags()
	if !strings.HasSuffix(path, ".tmpl") && (path != stdinName || !flags.Changed("set") && !flags.Changed("data")) {
		return parse.Text(path, text)
	}
	variants, err := templateData(flags)
	if err != nil {
		return nil, err
	}
	var t *tmpl.Template
	if path == stdinName {
		t, err = tmpl.Parse(path, text)
	} else {
		t, err = tmpl.ParseFile(path)
	}
	if err != nil {
		return nil, err
	}
	return t.Module(variants...)
}

// text returns a file that a diagnostic names: an input, or one that a template includes.
func (in *inputs) text(path string) string {
	text, ok := in.texts[path]
	if !ok && path != "" {
		text, _ = parser.ReadFile(path) // if it cannot be read, no line is shown
	}
	return text
}

// errShown ends a command whose faults have been written out.
var errShown = errors.New("the faults have been shown")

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
	w := in.cmd.ErrOrStderr()
	lines := map[string][]string{}
	for _, d := range ds {
		hint, rendered := d.Hint, d.Pos.Rendered
		d.Hint, d.Pos.Rendered = "", ""
		fmt.Fprintln(w, d.Error())
		if lines[d.Pos.File] == nil {
			lines[d.Pos.File] = strings.Split(parser.Decode(in.text(d.Pos.File)), "\n")
		}
		if all := lines[d.Pos.File]; d.Pos.Line >= 1 && d.Pos.Line <= len(all) {
			excerpt(w, all[d.Pos.Line-1], d.Pos.Column)
		}
		if rendered != "" {
			fmt.Fprintln(w, "  rendered:", visible(rendered))
		}
		if hint != "" {
			fmt.Fprintln(w, "  hint:", hint)
		}
	}
}

// excerpt shows a line, or the part of a long one around the column, with a caret.
func excerpt(w io.Writer, line string, column int) {
	const width = 160
	at := min(max(column-1, 0), len(line))
	start := 0
	if len(line) > width {
		start = max(at-width/2, 0)
	}
	if strings.TrimSpace(line) == "" {
		return
	}
	fmt.Fprintln(w, "  |", visible(line[start:min(start+width, len(line))]))
	if column > 0 {
		fmt.Fprintln(w, "  |", strings.Map(func(r rune) rune {
			if r == '\t' {
				return r
			}
			return ' '
		}, line[start:at])+"^")
	}
}

// visible keeps escape sequences of the input from reaching the terminal.
func visible(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
