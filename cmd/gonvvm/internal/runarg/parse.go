// Package runarg reads kernel arguments from the text of a command line, puts them
// on a device, and prints what the kernel left in them.
package runarg

import (
	"math"
	"regexp"
	"strings"

	"github.com/pkg/errors"
)

// Spec is an argument as it was written. What a number means depends on the
// parameter that takes it.
type Spec struct {
	form form
	text string // of a number; the path of a file

	elem numberType // of a buffer
	n    int        // its length
	data []byte     // all of its elements, or one to repeat, or none for zeros
	// patterns has the elements of data that were written as bits, which have no sign.
	patterns map[int]bool

	members []Spec
}

type form uint8

const (
	numberForm form = iota
	nullForm
	bufferForm
	fileForm
	listForm
)

func (f form) String() string {
	return [...]string{"a number", "null", "a buffer", "a file", "a list in braces"}[f]
}

const maxDepth = 128

var bufferSyntax = regexp.MustCompile(`(?s)^(\w*)\s*\[([^\]]*)\]\s*(=(.*))?$`)

// Parse reads one argument: 2.5, null, i32[128], f32[]=1,2,3, f32[8]=1, @file.npy,
// or a list of these in braces. It opens no file.
func Parse(text string) (Spec, error) { return parse(text, 0) }

func parse(text string, depth int) (Spec, error) {
	switch text = strings.TrimSpace(text); {
	case text == "null":
		return Spec{form: nullForm}, nil
	case text == "@":
		return Spec{}, errors.New("name a file after the @, as in @x.npy")
	case strings.HasPrefix(text, "@"):
		return Spec{form: fileForm, text: text[1:]}, nil
	case strings.HasPrefix(text, "{"):
		return parseList(text, depth)
	case strings.HasSuffix(text, ".npy"):
		return Spec{}, errors.Errorf("write a file as @%s", text)
	}
	if match := bufferSyntax.FindStringSubmatch(text); match != nil {
		return parseBuffer(match[1], strings.TrimSpace(match[2]), match[3], depth)
	}
	if err := checkNumber(text); err != nil {
		return Spec{}, errors.Errorf("%v; a buffer is written i32[128], f32[]=1,2,3 or @file.npy", err)
	}
	return Spec{form: numberForm, text: text}, nil
}

func parseList(text string, depth int) (Spec, error) {
	if depth == maxDepth {
		return Spec{}, errors.Errorf("the braces are nested more than %d deep", maxDepth)
	}
	parts, err := splitList(text)
	if err != nil {
		return Spec{}, err
	}
	s := Spec{form: listForm, members: make([]Spec, len(parts))}
	for i, part := range parts {
		if s.members[i], err = parse(part, depth+1); err != nil {
			return Spec{}, err
		}
	}
	return s, nil
}

// splitList returns the members of "{a,{b,c}}".
func splitList(text string) ([]string, error) {
	var parts []string
	depth, start := 0, 1
	for i, c := range text {
		switch c {
		case '{':
			depth++
		case '}':
			depth--
		}
		if c == ',' && depth == 1 {
			parts, start = append(parts, text[start:i]), i+1
		}
		if depth > 0 {
			continue
		}
		if i < len(text)-1 {
			return nil, errors.Errorf("%.40q follows the closing brace", text[i+1:])
		}
		if last := text[start:i]; len(parts) > 0 || strings.TrimSpace(last) != "" {
			parts = append(parts, last)
		}
		return parts, nil
	}
	return nil, errors.New("a closing brace is missing")
}

// parseBuffer is given the parts of "name[length]=values", the last with its sign.
func parseBuffer(name, length, assignment string, depth int) (s Spec, err error) {
	elem, ok := elementType(name)
	if !ok {
		return s, errors.Errorf("%.40q is not an element type; a buffer starts with i8 to i64, u8 to u64, f16, bf16, f32, f64 or bool, "+
			"as in f32[]=1,2,3", name)
	}
	if length == "" && assignment == "" {
		return s, errors.Errorf("give the buffer a length, as in %s[128], or values, as in %[1]s[]=1,2,3", name)
	}
	var values []string
	switch list := strings.TrimSpace(strings.TrimPrefix(assignment, "=")); {
	case strings.HasPrefix(list, "{"):
		if values, err = splitList(list); err != nil {
			return s, err
		}
	case depth > 0 && length == "":
		return s, errors.Errorf("within braces, put braces round a buffer's values too, as in %s[]={1,2,3}", name)
	case list != "":
		values = strings.Split(list, ",")
	}
	s = Spec{form: bufferForm, elem: elem, n: len(values)}
	if length != "" {
		if s.n, err = parseLength(length, elem); err != nil {
			return s, err
		}
	}
	if assignment != "" && len(values) != s.n && len(values) != 1 {
		return s, errors.Errorf("%d values cannot fill %d elements; give one for each, or one for all", len(values), s.n)
	}
	for i, value := range values {
		if value = strings.TrimSpace(value); prefixed.MatchString(value) && value[0] != '-' {
			if s.patterns == nil {
				s.patterns = map[int]bool{}
			}
			s.patterns[i] = true
		}
		data, err := elem.encode(value)
		if err != nil {
			return s, errors.WithMessagef(err, "value %d", i+1)
		}
		s.data = append(s.data, data...)
	}
	return s, nil
}

func parseLength(text string, elem numberType) (int, error) {
	x, ok := exact(text)
	if !ok || !x.IsInt() || x.Sign() < 0 {
		return 0, errors.Errorf("%.40q is not a length; write one whole number, as in %s[128]", text, elem.name)
	}
	if n := x.Num(); !n.IsInt64() || n.Int64() > int64(math.MaxInt/elem.size()) {
		return 0, errors.Errorf("%.40s elements are more than any device holds", text)
	}
	return int(x.Num().Int64()), nil
}
