package golden

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Option changes what [Check] compares. Of two of a kind the later one counts,
// and the zero value changes nothing.
type Option struct{ apply func(*config) }

// Dialects checks only the given dialects, in place of all.
func Dialects(dialects ...ir.Dialect) Option {
	dialects = slices.Compact(slices.Sorted(slices.Values(dialects)))
	return Option{func(c *config) { c.dialects = dialects }}
}

// Arch prints the module for arch in place of [target.Default], and puts it in
// the names of the files: TEST.sm_90.DIALECT.ll.
func Arch(arch target.Arch) Option {
	return Option{func(c *config) { c.arch = arch }}
}

// Name calls the files NAME.DIALECT.ll, in place of naming them after the test.
// A slash makes a folder. Tests that give the same name share the files.
func Name(name string) Option {
	return Option{func(c *config) { c.name = name }}
}

// Dir keeps the files in dir in place of testdata. A relative path starts at
// the test's working directory, and may have slashes on any system.
func Dir(dir string) Option {
	return Option{func(c *config) { c.dir = dir }}
}

// IgnoreNames accepts a file that differs only by a consistent renaming of the
// values, parameters and blocks in each function. The names of functions,
// variables and types still count.
func IgnoreNames() Option {
	return Option{func(c *config) { c.ignoreNames = true }}
}

type config struct {
	dialects    []ir.Dialect
	arch        target.Arch
	name, dir   string
	ignoreNames bool
}

func configure(options []Option) config {
	c := config{dialects: ir.Dialects()}
	for _, o := range options {
		if o.apply != nil {
			o.apply(&c)
		}
	}
	return c
}

func (c config) path(test string, d ir.Dialect) string {
	name := safePath(cmp.Or(c.name, test))
	if c.arch != 0 {
		name += "." + c.arch.String()
	}
	return filepath.Join(cmp.Or(c.dir, "testdata"), name+"."+d.String()+".ll")
}

// essence returns what is compared of a text, line for line. It leaves out the
// blanks that editors add and drop at the end of a line or a file.
func (c config) essence(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimRight(line, " \t\n") + "\n")
	}
	text = strings.TrimRight(b.String(), "\n")
	if c.ignoreNames {
		return numberLocals(text)
	}
	return text
}
