package tmpl

import (
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/compile"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/finder"
	gosource "github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// AddTo is [Template.Module] for a template of Go source, with options, and into a module
// that may hold other code. It is to that method what [gosrc.Add] is to [gosrc.Text].
//
// Each variant is a package of its own, so only the names of its kernels must differ from those of the others.
func (t *Template) AddTo(m *ir.Module, options gosrc.Options, variants ...any) error {
	renderings, err := t.renderAll(variants)
	switch {
	case err != nil:
		return err
	case m == nil:
		return errors.New("the module is nil; make one with ir.NewModule")
	case !t.isGo:
		return errors.Errorf("%s is a template of IR, which makes a module of its own; call Module, or name a template of Go *.go.tmpl", t.name)
	}
	opts := compile.Options{NoChecks: options.NoChecks, Imports: finder.New(t.name, options.Packages, options.Tags)}
	for _, r := range renderings {
		file := gosource.File{Name: t.name, Text: r.text.String(), Locate: r.locator()}
		if err := compile.Add(m, opts, file); err != nil {
			return t.explainGo(err, r)
		}
	}
	return nil
}

// explainGo gives a template's remedy for the errors that come from rendering.
func (t *Template) explainGo(err error, r *rendering) error {
	var found ir.Diagnostics
	if !errors.As(err, &found) {
		return err
	}
	found = slices.Clone(found)
	for i, d := range found {
		f := t.files[d.Pos.File]
		if f == nil || d.Pos.Line == 0 || d.Pos.Column == 0 {
			continue
		}
		declaredTwice := strings.Contains(d.Message, "redeclared") || strings.Contains(d.Message, "already declared") ||
			strings.Contains(d.Message, "no new variables")
		if strings.HasPrefix(d.Message, "the module already has a ") {
			found[i].Hint = `if each variant has it, give each its own name, as in {{kernel "Sum" .T}} or {{symbol "Sum" .T}}`
		} else if declaredTwice && len(r.copiesOf(f, f.offset(d.Pos))) > 1 {
			found[i].Hint = `a range or an include repeats this line; put it in a block, or make a name each time with {{$v := fresh "v"}}`
		}
	}
	return found.Err()
}
