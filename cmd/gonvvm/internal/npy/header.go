package npy

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/pkg/errors"
)

// maxAxes is NumPy's own limit.
const maxAxes = 64

// header is the Python dictionary that describes the data.
type header struct {
	kind               Kind
	size               int
	bigEndian, fortran bool
	shape              []int
}

var (
	entry      = regexp.MustCompile(`^\s*['"](\w+)['"]\s*:\s*('[^']*'|"[^"]*"|\w+|\([^()]*\)|\[)\s*(,|$)?`)
	simpleType = regexp.MustCompile(`^([<>|=]?)(b1|[iu][1248]|f[248])$`)
)

func parseHeader(text string) (h header, err error) {
	damaged := errors.Errorf("its header is not a dictionary of descr, fortran_order and shape: %.100q", strings.TrimSpace(text))
	rest, opens := strings.CutPrefix(strings.TrimSpace(text), "{")
	rest, closes := strings.CutSuffix(rest, "}")
	if !opens || !closes {
		return h, damaged
	}
	seen := map[string]bool{}
	for strings.TrimSpace(rest) != "" {
		match := entry.FindStringSubmatch(rest)
		if match == nil || seen[match[1]] {
			return h, damaged
		}
		key, value := match[1], match[2]
		seen[key], rest = true, rest[len(match[0]):]
		switch {
		case key == "descr" && value == "[":
			err = errors.New("it has a structured dtype; save each field as an array of its own")
		case key == "descr" && strings.ContainsAny(value[:1], `'"`):
			err = h.setType(value[1 : len(value)-1])
		case key == "fortran_order" && (value == "True" || value == "False"):
			h.fortran = value == "True"
		case key == "shape" && value[0] == '(':
			h.shape, err = parseShape(value)
		default:
			err = damaged
		}
		if err != nil {
			return h, err
		}
	}
	if len(seen) != 3 {
		return h, damaged
	}
	return h, nil
}

func (h *header) setType(descr string) error {
	if match := simpleType.FindStringSubmatch(descr); match != nil {
		h.bigEndian, h.kind, h.size = match[1] == ">", Kind(match[2][0]), int(match[2][1]-'0')
		return nil
	}
	name, remedy := "an unknown", "convert it with astype to bool, an integer, float16, float32 or float64"
	switch code := strings.TrimLeft(descr, "<>|=") + " "; code[0] {
	case 'O':
		name = "an object"
	case 'S', 'U':
		name = "a string"
	case 'M', 'm':
		name = "a date or time"
	case 'f':
		name = "a long double"
	case 'c':
		name, remedy = "a complex", "save its view as pairs of floats, a.view(a.real.dtype)"
	case 'V':
		name, remedy = "a void", "if it holds bfloat16, save its bits, a.view('uint16')"
	}
	return errors.Errorf("it has %s dtype, %.20q; %s", name, descr, remedy)
}

func parseShape(tuple string) ([]int, error) {
	list := strings.TrimSpace(tuple[1 : len(tuple)-1])
	if list == "" {
		return nil, nil
	}
	var shape []int
	for axis := range strings.SplitSeq(strings.TrimSuffix(list, ","), ",") {
		n, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSpace(axis), "L")) // Python 2 wrote 3L
		if err != nil || n < 0 || len(shape) == maxAxes {
			return nil, errors.Errorf("its header has the impossible shape %.100q", tuple)
		}
		shape = append(shape, n)
	}
	return shape, nil
}
