package tmpl

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A binder is the kind of block that gives dot another value.
type binder string

const (
	noBinder    binder = ""
	rangeBinder binder = "range"
	withBinder  binder = "with"
)

func (b binder) String() string {
	if b == rangeBinder {
		return "inside range, dot is the element"
	}
	return "inside with, dot is the value of the with"
}

// A scope says what binds dot in the action at an offset.
type scope struct {
	offset int
	binder binder
}

// binderAt returns what binds dot in the action that holds offset.
func (f *file) binderAt(offset int) binder {
	nearest := scope{offset: -1}
	for _, s := range f.scopes {
		if nearest.offset < s.offset && s.offset <= offset {
			nearest = s
		}
	}
	return nearest.binder
}

// missingField explains a field or key that was not found. It returns nil for other failures.
func (t *Template) missingField(f failure, stack []*call) error {
	m := regexp.MustCompile(`^(?:can't evaluate field (\S+) in type .*|nil pointer evaluating .*\.(\S+)|.* no entry for key "(.*)")$`).FindStringSubmatch(f.message)
	if m == nil {
		return nil
	}
	name, isKey := m[1]+m[2]+m[3], m[3] != ""
	hint := "check the name, and that the value has such a field"
	if isKey {
		f.message, hint = "the data has no key "+strconv.Quote(name), "add it to the data; on the command line, with --set "+name+"=..."
	}
	path := strings.Split(f.expression, ".") // starts with "" for dot, or with a variable
	if f.pos.Column == 0 || len(path) < 2 || path[1] != name || path[0] != "" && path[0] != "$" {
		return diagnostic(f.pos, f.message, hint)
	}
	if strings.HasSuffix(f.message, "in type []interface {}") {
		hint = "the data is a list; if it holds variants, spread it, as in Module(variants...)"
	}
	in := t.files[f.pos.File]
	if b := in.binderAt(in.offset(f.pos)); b != noBinder && path[0] == "" {
		if isKey {
			f.message = "dot has no key " + strconv.Quote(name)
		}
		return diagnostic(f.pos, f.message, fmt.Sprintf("%v; for the template's data, write $%s", b, f.expression))
	}
	for _, c := range slices.Backward(stack) { // to the call that chose the data
		switch {
		case c.keyword == "" || c.data == "$" || c.data == "." && c.binder == noBinder:
			continue
		case c.data == "":
			hint = fmt.Sprintf("the action at %v passes no data; write {{%s %s $}}", c.pos, c.keyword, c.quoted)
		case c.data == ".":
			hint = fmt.Sprintf("the action at %v passes dot, and %v; write {{%s %s $}}", c.pos, c.binder, c.keyword, c.quoted)
		default:
			hint = fmt.Sprintf("the action at %v chooses this template's data; pass %s in it", c.pos, name)
		}
		break
	}
	return diagnostic(f.pos, f.message, hint)
}
