// Package tmpl makes kernels from text/template templates. Use it to get several variants of a kernel, such
// as one for each element type, from a single text. Read a template with [ParseFile], [ParseFS] or [Parse],
// and call [Template.Module] with the data of each variant.
//
// A template renders either LLVM IR or the Go source that package kernel/gosrc compiles. It is taken for Go if
// its name ends in .go.tmpl, or if it has a package clause and is not named .ll.tmpl. IR can have typed or
// opaque pointers, and needs no header, declarations of intrinsics or kernel annotations.
//
// A key that the data lacks is an error, and so is writing a nil. Numbers of all types, including json.Number,
// compare by value, and are false if they are zero. Every error is an ir.Diagnostic at the template's own line,
// with the rendered line beside it. That includes errors in the rendered code, and those that package verify finds later.
//
// # Functions
//
// A type T is a Go name such as "float32", "uint8" or "[4]int32", a type in LLVM's
// syntax, an ir.Type, or the result of type, vector or ptr.
//
//	include "file" [data]     another template, named relative to this one; data defaults to dot
//	kernel part...            define ptx_kernel void @part_part
//	symbol part...            @part_part, as a name that PTX can hold
//	fresh ["name"]            a local name that nothing else has
//	type T                    float
//	vector 4 T                <4 x float>
//	ptr T "global"            float addrspace(1)*; without T, ptr addrspace(1)
//	space "shared"            addrspace(3)
//	sizeof T, alignof T       bytes
//	lit T 0.1                 the exact literal of the T nearest to a number
//	op "div" T                fdiv, sdiv or udiv; also add sub mul rem shr, and eq ne lt le gt ge
//	intrinsic "fma" T a b c   a call: first a type for each overloaded operand, then the values
//	seq n, seq from to [step] integers to range over; to is left out
//	add sub mul div mod       arithmetic on integers
//	list v..., dict k v...    data for range and include
//	fail "message"            an error at this line
//
// In Go there is no vector, ptr, space, op or intrinsic, and these differ:
//
//	kernel part...            func part_part, below the directive for a kernel
//	symbol part...            part_part, as an identifier
//	fresh ["name"]            an identifier that nothing else has
//	type T                    float32, also for f32; gpu.F16 for float16
//	lit T 0.1                 float32(0.1)
//	quote v                   a string literal
package tmpl

import (
	"io/fs"
	"maps"
	"slices"
	"text/template"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

// Template is a parsed template with all that it includes. Any number of
// goroutines can use it at once.
type Template struct {
	name  string
	isGo  bool
	set   *template.Template
	files map[string]*file
	// origins tells, by the address of its first byte, where a piece of output comes from.
	origins map[*byte]*origin
	// calls holds each action that runs a template, by its mark.
	calls map[origin]*call
	// sawKey is told the keys that the template reads.
	sawKey func(string)
}

// Parse parses a template that includes no files. name is the file name for positions.
func Parse(name, text string) (*Template, error) {
	return load(name, source{
		resolve: func(_, included string) (string, error) { return included, nil },
		read: func(wanted string) (string, error) {
			if wanted != name {
				return "", errors.New("a template from a string has no files; use ParseFS, or define and template")
			}
			return text, nil
		},
	})
}

// ParseFS parses the named template and the files that it includes from fsys.
func ParseFS(fsys fs.FS, name string) (*Template, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	return load(name, source{
		resolve: realPathIn(fsys).resolve,
		read: func(name string) (string, error) {
			f, err := fsys.Open(name)
			if err != nil {
				return "", errors.WithStack(err)
			}
			defer f.Close()
			return parser.Read(name, f)
		},
	})
}

// ParseFile is [ParseFS] for a path of the operating system.
func ParseFile(name string) (*Template, error) {
	return load(name, source{resolve: resolveOnDisk, read: parser.ReadFile})
}

func init() {
	friend.ParseTemplate = func(name string, read func(string) (string, error), sawKey func(string)) (any, error) {
		return load(name, source{resolve: resolveOnDisk, read: read, keys: sawKey})
	}
}

// Render returns the text that the template makes of data, without reading it.
func (t *Template) Render(data any) (string, error) {
	renderings, err := t.renderAll([]any{data})
	if err != nil {
		return "", err
	}
	return renderings[0].text.String(), nil
}

// Module renders the template once for each variant, or once with no data, and
// returns one module with all of the results.
//
// Each variant has its own types, metadata and internal symbols. Kernels and other
// visible definitions need different names; only a variable that is written the
// same in several variants is shared by them.
func (t *Template) Module(variants ...any) (*ir.Module, error) {
	if t != nil && t.isGo {
		m := ir.NewModule()
		if err := t.AddTo(m, gosrc.Options{}, variants...); err != nil {
			return nil, err
		}
		return m, nil
	}
	renderings, err := t.renderAll(variants)
	if err != nil {
		return nil, err
	}
	units := make([]parser.Unit, len(renderings))
	for i, r := range renderings {
		units[i] = parser.Unit{Text: r.text.String(), Locate: r.locator()}
	}
	m, err := parser.Parse(units...)
	if err != nil {
		return nil, t.explainRepeats(err, renderings)
	}
	return m, nil
}

// MaxVariants is the most that [Variants] makes.
const MaxVariants = 10_000

// Variants returns every combination of one value for each key, as maps from
// string to any, for [Template.Module]. The keys vary in reverse order of name.
func Variants(values map[string][]any) ([]any, error) {
	all := []any{map[string]any{}}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if n := len(all) * len(values[key]); n == 0 || n > MaxVariants {
			return nil, errors.Errorf("the %d values of %s make %d variants; there can be 1 to %d", len(values[key]), key, n, MaxVariants)
		}
		var next []any
		for _, partial := range all {
			for _, v := range values[key] {
				data := maps.Clone(partial.(map[string]any))
				data[key], next = v, append(next, data)
			}
		}
		all = next
	}
	return all, nil
}
