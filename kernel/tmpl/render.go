package tmpl

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
)

// A rendering is the output of one run, with where each piece came from.
// text/template hands the very bytes of a text node to Write, so their address
// tells which node it is.
type rendering struct {
	*Template
	room   int
	text   strings.Builder
	pieces []piece
	action *origin // the action or text that is running
	made   int     // bytes, by this run of it
	stack  []*call // the calls that led to it
	frames []frame // one for each call
	steps  int
	names  int // made by fresh
}

type piece struct {
	*origin
	start int // in the output
}

// renderAll renders each variant, or once with no data. They share the limits.
func (t *Template) renderAll(variants []any) ([]*rendering, error) {
	if t == nil || t.set == nil {
		return nil, errors.New("the template was not made by a Parse function")
	}
	if len(variants) == 0 {
		variants = []any{map[string]any{}}
	}
	all, room, steps := make([]*rendering, len(variants)), parser.MaxBytes, 0
	for i, data := range variants {
		r := &rendering{Template: t, room: room, steps: steps}
		if err := r.run(data); err != nil {
			return nil, err
		}
		all[i], room, steps = r, room-r.text.Len(), r.steps
	}
	return all, nil
}

func (r *rendering) run(data any) error {
	r.action, r.stack, r.frames = &origin{r.files[r.name], 0, roleAction}, []*call{{name: r.name}}, []frame{{}}
	set, err := r.set.Clone()
	if err == nil {
		err = set.Funcs(r.functions()).Funcs(r.hooks()).Option("missingkey=error").ExecuteTemplate(r, alias(r.name), data)
	}
	r.frames = nil
	if found := (ir.Diagnostics{}); errors.As(err, &found) {
		return found.Err()
	} else if err != nil {
		return r.explain(err, r.stack)
	}
	return nil
}

func (r *rendering) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	from, known := r.origins[&p[0]]
	if !known {
		return len(p), r.add(bytes.ReplaceAll(p, []byte("\r"), []byte(" "))) // the files have none, and the parser wants none
	}
	switch from.role {
	case roleEnter:
		if c := r.calls[*r.action]; c != nil { // the first template has no action that calls it
			return len(p), r.enter(c)
		}
		return len(p), nil
	case roleLeave:
		r.leave()
		return len(p), nil
	case roleAction:
		r.action, r.made = from, 0
		return len(p), r.step(len(p))
	}
	r.action = from
	return len(p), r.add(p)
}

func (r *rendering) add(text []byte) error {
	if r.text.Len()+len(text) > r.room {
		return r.overrun(fmt.Sprintf("the output is larger than %d MiB", parser.MaxBytes>>20))
	}
	r.pieces = append(r.pieces, piece{r.action, r.text.Len()})
	r.text.Write(text)
	return r.step(pieceSteps)
}

// errorHere returns an error at the action that is running.
func (r *rendering) errorHere(message, hint string) error {
	return diagnostic(r.action.file.pos(r.action.offset), message, hint)
}

// locator maps places in the output to the template. All of an action's output maps to the action.
func (r *rendering) locator() parser.Locator {
	const longest = 300
	text := r.text.String()
	starts := append(linesOf(text), len(text))
	return func(line, column int) ir.Pos {
		offset := starts[line-1] + column - 1
		from := piece{r.action, offset}
		if i, _ := slices.BinarySearchFunc(r.pieces, offset+1, func(p piece, offset int) int { return cmp.Compare(p.start, offset) }); i > 0 {
			from = r.pieces[i-1]
		}
		at := from.offset
		if from.role == roleText {
			at += offset - from.start
		}
		pos := from.file.pos(at)
		start := max(starts[line-1], offset-longest)
		pos.Rendered = strings.TrimSpace(text[start:min(starts[line], offset+longest)])
		return pos
	}
}
