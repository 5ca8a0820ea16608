package tmpl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/parser"
	"github.com/gonvvm/gonvvm/ir"
)

// maxSteps ends a template that loops without writing. Ten million lines take fewer.
const maxSteps = 50_000_000

// A rendering is the output of one run, with where each piece came from.
// text/template hands the very bytes of a text node to Write, so their address
// tells which node it is.
type rendering struct {
	origins map[*byte]origin
	calls   map[origin]*call
	room    int
	text    strings.Builder
	pieces  []piece
	action  origin  // the one that is running
	stack   []*call // the calls that led to it
	steps   int
	names   int // made by fresh
}

type piece struct {
	origin
	start int // in the output
}

// renderAll renders each variant, or once with no data.
func (t *Template) renderAll(variants []any) ([]*rendering, error) {
	if len(variants) == 0 {
		variants = []any{map[string]any{}}
	}
	all, room := make([]*rendering, len(variants)), parser.MaxBytes
	for i, data := range variants {
		r, err := t.render(data, room)
		if err != nil {
			return nil, err
		}
		all[i], room = r, room-r.text.Len()
	}
	return all, nil
}

func (t *Template) render(data any, room int) (*rendering, error) {
	if t == nil || t.set == nil {
		return nil, errors.New("the template was not made by a Parse function")
	}
	r := &rendering{origins: t.origins, calls: t.calls, room: room, action: origin{t.files[t.name], 0, roleAction}}
	r.stack = []*call{{name: t.name}}
	set, err := t.set.Clone()
	if err == nil {
		err = set.Funcs(t.functions(r)).Option("missingkey=error").ExecuteTemplate(r, t.name, data)
	}
	if err != nil && !errors.As(err, new(ir.Diagnostics)) {
		err = t.explain(err, r.stack)
	}
	return r, err
}

func (r *rendering) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	from, known := r.origins[&p[0]]
	if !known {
		from = r.action
	}
	if from.role == roleEnter || from.role == roleLeave {
		r.follow(from.role)
		return len(p), nil
	}
	switch r.steps++; {
	case r.steps > maxSteps:
		return 0, r.overrun(from, fmt.Sprintf("the template takes more than %d steps", maxSteps))
	case known && from.role == roleAction:
		r.action = from
		return len(p), nil
	case !known && (string(p) == "<no value>" || string(p) == "<nil>"):
		return 0, diagnostic(from.file.pos(from.offset), "this action has no value", "check the key, and that the data gives it a value")
	case r.text.Len()+len(p) > r.room:
		return 0, r.overrun(from, fmt.Sprintf("the output is larger than %d MiB", parser.MaxBytes>>20))
	}
	r.pieces = append(r.pieces, piece{from, r.text.Len()})
	if !known && slices.Contains(p, '\r') { // the files have none, and the parser wants none
		r.text.WriteString(strings.ReplaceAll(string(p), "\r", " "))
		return len(p), nil
	}
	return r.text.Write(p)
}

// follow keeps the stack as a template starts or ends.
func (r *rendering) follow(edge role) {
	if edge == roleLeave {
		r.stack = r.stack[:len(r.stack)-1]
	} else if c := r.calls[r.action]; c != nil { // the first template has no action that calls it
		r.stack = append(r.stack, c)
	}
}

// overrun reports a limit that was passed. Deep recursion is the likelier cause than a loop.
func (r *rendering) overrun(at origin, message string) error {
	if len(r.stack) > parser.MaxDepth {
		if err := runaway(r.stack, message); err != nil {
			return err
		}
	}
	return diagnostic(at.file.pos(at.offset), message, "check the bounds of its loops")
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
		if from.role == roleText {
			from.offset += offset - from.start
		}
		pos := from.file.pos(from.offset)
		start := max(starts[line-1], offset-longest)
		pos.Rendered = strings.TrimSpace(text[start:min(starts[line], offset+longest)])
		return pos
	}
}
