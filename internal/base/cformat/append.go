package cformat

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxWidth bounds a field, whose width may come from the device.
const maxWidth = 1 << 16

// Append prints as C does. verbs are the format's [Arguments], values are their bits, and text
// returns the string at an address, cut to most bytes unless that is negative.
func Append(out []byte, format string, verbs []Argument, values []uint64, text func(address uint64, most int) string) []byte {
	done := 0
	var stars []int
	for i, v := range verbs {
		if v.Verb == "*" {
			stars = append(stars, max(-maxWidth, min(int(int32(values[i])), maxWidth)))
			continue
		}
		out = append(out, strings.ReplaceAll(format[done:v.At+1-len(v.Verb)], "%%", "%")...)
		s := parse(v.Verb, stars)
		out, done, stars = append(out, s.print(values[i], v.Size, text)...), v.At+1, nil
	}
	return append(out, strings.ReplaceAll(format[done:], "%%", "%")...)
}

// spec is a verb with its parts.
type spec struct {
	flags            string
	width, precision int // the second is negative if there is none
	halves           int // how many "h" there are
	letter           byte
}

func parse(verb string, stars []int) spec {
	rest := strings.TrimLeft(verb[1:], "#0- +")
	s := spec{flags: verb[1 : len(verb)-len(rest)], precision: -1, halves: strings.Count(verb, "h"), letter: verb[len(verb)-1]}
	number := func() (n int) {
		if after, ok := strings.CutPrefix(rest, "*"); ok {
			n, rest, stars = stars[0], after, stars[1:]
			return n
		}
		after := strings.TrimLeft(rest, "0123456789")
		n, _ = strconv.Atoi(rest[:len(rest)-len(after)]) // none is 0
		rest = after
		return min(n, maxWidth)
	}
	if s.width = number(); s.width < 0 {
		s.width, s.flags = -s.width, s.flags+"-"
	}
	if after, ok := strings.CutPrefix(rest, "."); ok {
		rest = after
		s.precision = number()
	}
	return s
}

// goVerb returns the verb for Go's fmt, without the flags in drop.
func (s spec) goVerb(letter byte, drop string) string {
	verb := "%" + strings.Map(func(r rune) rune {
		if strings.ContainsRune(drop, r) {
			return -1
		}
		return r
	}, s.flags)
	if s.width > 0 {
		verb += strconv.Itoa(s.width)
	}
	if s.precision >= 0 {
		verb += "." + strconv.Itoa(s.precision)
	}
	return verb + string(letter)
}

// pad fills a text up to the width, which counts bytes.
func (s spec) pad(text string) string {
	fill := strings.Repeat(" ", max(s.width-len(text), 0))
	if strings.Contains(s.flags, "-") {
		return text + fill
	}
	return fill + text
}

func (s spec) print(x uint64, size int, text func(uint64, int) string) string {
	unused := 64 - 8*size>>min(s.halves, 2)
	switch s.letter {
	case 'd', 'i':
		return fmt.Sprintf(s.goVerb('d', "#"), int64(x<<unused)>>unused)
	case 'u':
		return fmt.Sprintf(s.goVerb('d', "#+ "), x<<unused>>unused)
	case 'o', 'x', 'X':
		if x = x << unused >> unused; x == 0 {
			return fmt.Sprintf(s.goVerb(s.letter, "#+ "), x)
		}
		if s.letter != 'o' && s.precision < 0 && strings.Contains(s.flags, "#") && strings.Contains(s.flags, "0") && !strings.Contains(s.flags, "-") {
			s.width -= len("0x") // Go fills the width with digits
		}
		return fmt.Sprintf(s.goVerb(s.letter, "+ "), x)
	case 'c':
		return s.pad(string([]byte{byte(x)}))
	case 'p':
		if x == 0 {
			return s.pad("(nil)")
		}
		return s.pad(fmt.Sprintf("%#x", x))
	case 's':
		if x == 0 {
			return s.pad("(null)")
		}
		return s.pad(text(x, s.precision))
	}
	return s.float(math.Float64frombits(x))
}

func (s spec) float(x float64) string {
	var text string
	switch letter := s.letter | 0x20; {
	case math.IsNaN(x) || math.IsInf(x, 0):
		sign := fmt.Sprintf(spec{flags: s.flags, precision: -1}.goVerb('d', "#"), int(math.Copysign(1, x)))
		text = s.pad(strings.TrimSuffix(sign, "1") + map[bool]string{true: "nan", false: "inf"}[math.IsNaN(x)])
	case letter == 'a':
		digits, exponent, _ := strings.Cut(fmt.Sprintf(spec{flags: s.flags, precision: s.precision}.goVerb('x', "#"), x), "p")
		n, _ := strconv.Atoi(exponent)
		text = s.pad(fmt.Sprintf("%sp%+d", digits, n))
	default:
		if s.precision < 0 {
			s.precision = 6
		}
		text = fmt.Sprintf(s.goVerb(letter, ""), x)
	}
	if s.letter < 'a' {
		return strings.ToUpper(text)
	}
	return text
}
