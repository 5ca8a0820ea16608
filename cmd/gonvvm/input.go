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
	return parse.Text(path, text)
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
		hint := d.Hint
		d.Hint = ""
		fmt.Fprintln(w, d.Error())
		if lines[d.Pos.File] == nil {
			lines[d.Pos.File] = strings.Split(parser.Decode(in.texts[d.Pos.File]), "\n")
		}
		if all := lines[d.Pos.File]; d.Pos.Line >= 1 && d.Pos.Line <= len(all) {
			excerpt(w, all[d.Pos.Line-1], d.Pos.Column)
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
	visible := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r != '\t' && !unicode.IsGraphic(r) {
				return unicode.ReplacementChar // no escape sequence of the input reaches the terminal
			}
			return r
		}, s)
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
