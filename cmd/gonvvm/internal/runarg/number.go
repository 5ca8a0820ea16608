package runarg

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
)

type class uint8

const (
	signed class = iota
	unsigned
	signless // an integer of IR, which takes both ranges
	boolean
	floating
)

// numberType converts between text and the little-endian bytes of a number.
type numberType struct {
	name   string
	class  class
	bits   int
	format floatbits.Format // of a float
}

// elementTypes are those that a buffer can have.
var elementTypes = []numberType{
	{name: "i8", bits: 8}, {name: "i16", bits: 16}, {name: "i32", bits: 32}, {name: "i64", bits: 64},
	{name: "u8", class: unsigned, bits: 8}, {name: "u16", class: unsigned, bits: 16},
	{name: "u32", class: unsigned, bits: 32}, {name: "u64", class: unsigned, bits: 64},
	{"f16", floating, 16, floatbits.Half}, {"bf16", floating, 16, floatbits.BFloat},
	{"f32", floating, 32, floatbits.Single}, {"f64", floating, 64, floatbits.Double},
	{name: "bool", class: boolean, bits: 1},
}

func elementType(name string) (t numberType, ok bool) {
	i := slices.IndexFunc(elementTypes, func(t numberType) bool { return t.name == name })
	if i < 0 {
		return t, false
	}
	return elementTypes[i], true
}

func (t numberType) isInteger() bool { return t.class <= signless }

func (t numberType) size() int { return (t.bits + 7) / 8 }

var (
	decimal  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?$`)
	prefixed = regexp.MustCompile(`(?i)^[-+]?0(x[\da-f]+(\.[\da-f]*)?(p[-+]?\d{1,4})?|b[01]+|o[0-7]+)$`)
	special  = regexp.MustCompile(`(?i)^([-+]?inf(inity)?|nan)$`)
)

// exact returns the value of a finite number or a bool. A leading zero does not mean octal.
func exact(text string) (*big.Rat, bool) {
	switch {
	case strings.EqualFold(text, "true"):
		return big.NewRat(1, 1), true
	case strings.EqualFold(text, "false"):
		return new(big.Rat), true
	case decimal.MatchString(text), prefixed.MatchString(text):
		return new(big.Rat).SetString(text)
	}
	return nil, false
}

func checkNumber(text string) error {
	if _, ok := exact(text); !ok && !special.MatchString(text) {
		return errors.Errorf("%.40q is not a number, such as 2.5, -3, 0xff, true, inf or nan", text)
	}
	return nil
}

// encode returns the bytes of the number in text. A float is rounded, and an integer must fit.
func (t numberType) encode(text string) ([]byte, error) {
	if err := checkNumber(text); err != nil {
		return nil, err
	}
	parse := t.parseInteger
	if t.class == floating {
		parse = t.parseFloat
	}
	bits, err := parse(text)
	if err != nil {
		return nil, err
	}
	data := bits.FillBytes(make([]byte, t.size()))
	slices.Reverse(data)
	return data, nil
}

func (t numberType) parseInteger(text string) (*big.Int, error) {
	x, ok := exact(text)
	if !ok || !x.IsInt() {
		return nil, errors.Errorf("%s takes whole numbers, not %.40s", t.name, text)
	}
	one := big.NewInt(1)
	span := new(big.Int).Lsh(one, uint(t.bits))
	least, most := new(big.Int), new(big.Int).Sub(span, one)
	if t.class == signed || t.class == signless {
		least.Neg(least.Rsh(span, 1))
	}
	if t.class == signed && !prefixed.MatchString(text) { // 0xff is a pattern of bits
		most.Rsh(most, 1)
	}
	n := x.Num()
	if n.Cmp(least) < 0 || n.Cmp(most) > 0 {
		return nil, errors.Errorf("%.40s does not fit in %s, which takes %v to %v", text, t.name, least, most)
	}
	return n.Mod(n, span), nil
}

func (t numberType) parseFloat(text string) (*big.Int, error) {
	f := t.format
	var bits uint64
	if x, finite := exact(text); finite {
		if bits = round(x.Abs(x), f); bits == f.Inf() {
			return nil, errors.Errorf("%.40s is too large for %s; write inf if that is meant", text, t.name)
		}
	} else if bits = f.Inf(); strings.EqualFold(text, "nan") {
		bits |= f.Quiet()
	}
	if text[0] == '-' {
		bits |= f.Sign()
	}
	return new(big.Int).SetUint64(bits), nil
}

// round rounds x, which is not negative, as if in one step: on its way to a narrower
// format it is rounded to odd, so that it cannot become a tie.
func round(x *big.Rat, f floatbits.Format) uint64 {
	near, isExact := x.Float64()
	if f != floatbits.Double && !isExact && !math.IsInf(near, 0) && math.Float64bits(near)&1 == 0 {
		near = math.Nextafter(near, math.Inf(x.Cmp(new(big.Rat).SetFloat64(near))))
	}
	return f.Round(near)
}

// text returns the number of at most 64 bits that data starts with, as JSON has it
// unless it is NaN, Infinity or -Infinity.
func (t numberType) text(data []byte) string {
	bits := word(data[:t.size()])
	switch unused := 64 - t.bits; t.class {
	case floating:
		return floatText(bits, t.format)
	case signed:
		return strconv.FormatInt(int64(bits<<unused)>>unused, 10)
	default:
		return strconv.FormatUint(bits, 10)
	}
}

// word returns the first 64 bits of a little-endian number.
func word(data []byte) (bits uint64) {
	for i, b := range data[:min(len(data), 8)] {
		bits |= uint64(b) << (8 * i)
	}
	return bits
}

// floatText returns the fewest digits that read back as the same float. A whole
// number of up to ten digits is written in full: 65504, though 65500 would do for a half.
func floatText(bits uint64, f floatbits.Format) string {
	x := f.Value(bits)
	switch {
	case math.IsNaN(x):
		return "NaN"
	case math.IsInf(x, 1):
		return "Infinity"
	case math.IsInf(x, -1):
		return "-Infinity"
	case x == math.Trunc(x) && math.Abs(x) < 1e10:
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	width := 64
	if f == floatbits.Single {
		width = 32
	} else if f != floatbits.Double {
		x = shorten(x, f)
	}
	plain, scientific := strconv.FormatFloat(x, 'f', -1, width), strconv.FormatFloat(x, 'e', -1, width)
	if len(scientific) < len(plain) {
		return scientific
	}
	return plain
}

// shorten returns the number with the fewest decimal digits that rounds to x in f.
func shorten(x float64, f floatbits.Format) float64 {
	for digits := 0; ; digits++ {
		// Above a power of two the gap is twice as wide, so the nearest may fail where the next does not.
		for _, from := range []float64{x, x * (1 + math.Ldexp(1, -f.Fraction-2))} {
			short, _ := strconv.ParseFloat(strconv.FormatFloat(from, 'e', digits, 64), 64) // it was just printed
			if f.Round(short) == f.Round(x) {
				return short
			}
		}
	}
}
