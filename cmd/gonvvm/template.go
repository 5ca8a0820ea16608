package main

import (
	"maps"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
)

// render makes the module of a template, with the data of the flags.
func (in *inputs) render(f file, options gosrc.Options) (_ *ir.Module, err error) {
	if in.variants == nil {
		if in.variants, err = in.templateData(); err != nil {
			return nil, err
		}
	}
	read := func(path string) (string, error) {
		if f.name == stdinName && path != stdinName {
			return "", errors.New("a template from standard input has no folder; name its file instead")
		}
		return in.readText(path)
	}
	parsed, err := friend.ParseTemplate(f.name, read, func(key string) { in.keys[key] = true })
	if err != nil {
		return nil, err
	}
	t := parsed.(*tmpl.Template)
	if !parser.IsGo(f.name, f.text) {
		return t.Module(in.variants...)
	}
	m := ir.NewModule()
	if err := t.AddTo(m, options, in.variants...); err != nil {
		return nil, err
	}
	return m, nil
}

// checkDataIsUsed refuses data that has had no effect on the inputs, once all are loaded.
// A file of data can serve many templates, so it may have keys to spare.
func (in *inputs) checkDataIsUsed() error {
	flags := in.cmd.Flags()
	for _, name := range []string{"set", "data"} {
		if flags.Changed(name) && in.variants == nil {
			return errors.Errorf("--%s is for templates, and no input is one; leave it out, or name the file *.ll.tmpl or *.go.tmpl", name)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(in.settings())) {
		if !in.keys[key] {
			hint := suggest.Hint(key, slices.Values(slices.Sorted(maps.Keys(in.keys))), "leave it out")
			return errors.Errorf("no template reads the key %q of --set; %s", key, hint)
		}
	}
	if len(in.keys) == 0 && slices.ContainsFunc(in.variants, func(data any) bool { return len(data.(map[string]any)) > 0 }) {
		return errors.New("no template reads any key of --data; leave it out")
	}
	return nil
}
