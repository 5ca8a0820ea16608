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
	room    int
	text    strings.Builder
	pieces  []piece
	action  origin // the one that is running
	steps   int
	names   int // made by fresh
}

type piece struct {
	origin
	start int // in the output
}

func (t *Template) render(data any, room int) (*rendering, error) {
	if t == nil || t.set == nil {
		return nil, errors.New("the template was not made by a Parse function")
	}
	r := &rendering{origins: t.origins, room: room, action: origin{t.files[t.name], 0, true}}
	set, err := t.set.Clone()
	if err == nil {
		err = set.Funcs(functions(r)).Option("missingkey=error").ExecuteTemplate(r, t.name, data)
	}
	if err != nil && !errors.As(err, new(ir.Diagnostics)) {
		err = t.explain(err)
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
	fail := func(message, hint string) (int, error) {
		return 0, diagnostic(from.file.pos(from.offset), message, hint)
	}
	switch r.steps++; {
	case r.steps > maxSteps:
		return fail(fmt.Sprintf("the template takes more than %d steps", maxSteps), "check the bounds of its loops")
	case known && from.mark:
		r.action = from
		return len(p), nil
	case !known && (string(p) == "<no value>" || string(p) == "<nil>"):
		return fail("this action has no value", "check the key, and that the data gives it a value")
	case r.text.Len()+len(p) > r.room:
		return fail(fmt.Sprintf("the output is larger than %d MiB", parser.MaxBytes>>20), "check the bounds of its loops")
	}
	r.pieces = append(r.pieces, piece{from, r.text.Len()})
	if !known && slices.Contains(p, '\r') { // the files have none, and the parser wants none
		r.text.WriteString(strings.ReplaceAll(string(p), "\r", " "))
		return len(p), nil
	}
	return r.text.Write(p)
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
		if !from.mark {
			from.offset += offset - from.start
		}
		pos := from.file.pos(from.offset)
		start := max(starts[line-1], offset-longest)
		pos.Rendered = strings.TrimSpace(text[start:min(starts[line], offset+longest)])
		return pos
	}
}
