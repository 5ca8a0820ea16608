package tmpl

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/ir"
)

const ruleTemplate = "template"

func diagnostic(pos ir.Pos, message, hint string) error {
	return ir.Diagnostics{{Pos: pos, Rule: ruleTemplate, Message: message, Hint: hint}}.Err()
}

// A failure is an error of text/template, taken apart.
type failure struct {
	pos        ir.Pos
	expression string // the one that was being evaluated
	message    string
}

// failureOf reads the parts of err, which has them only as text.
func (t *Template) failureOf(err error) failure {
	text := strings.TrimPrefix(err.Error(), "template: ")
	place := regexp.MustCompile(`^:(\d+)(?::(\d+))?: (?s:executing ".*?" at <(.*?)>: )?(?:error calling )?`)
	for name := range t.files {
		rest, ok := strings.CutPrefix(text, alias(name))
		if m := place.FindStringSubmatch(rest); ok && m != nil {
			pos := ir.Pos{File: name}
			pos.Line, _ = strconv.Atoi(m[1])
			if column, err := strconv.Atoi(m[2]); err == nil {
				pos.Column = column + 1
			}
			return failure{pos, m[3], rest[len(m[0]):]}
		}
	}
	return failure{pos: ir.Pos{File: t.name}, message: text}
}

// explain turns an error of text/template into a diagnostic. stack is that of the
// rendering that failed, if any.
func (t *Template) explain(err error, stack []*call) error {
	f := t.failureOf(err)
	hint := "see the documentation of packages tmpl and text/template"
	var refusal *refusal
	if errors.As(err, &refusal) {
		return diagnostic(f.pos, strings.TrimSuffix(f.message, refusal.Error())+refusal.message, refusal.hint)
	}
	if err := t.missingField(f, stack); err != nil {
		return err
	}
	if strings.HasPrefix(f.message, "exceeded maximum template depth") {
		if err := runaway(stack, "templates are nested too deep"); err != nil {
			return err
		}
	}
	if quoted, ok := strings.CutPrefix(f.message, `function "`); ok {
		name, _, _ := strings.Cut(quoted, `"`)
		hint = suggest.Hint(name, slices.Values(slices.Sorted(maps.Keys((&rendering{Template: t}).functions()))), hint)
	}
	return diagnostic(f.pos, f.message, hint)
}
