package compile

import (
	"fmt"
	"go/constant"
	"go/types"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/cformat"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// verb is one of Go's, as it is written. A precision has its point.
type verb struct{ flags, width, precision, letter string }

func (v verb) String() string { return "%" + v.flags + v.width + v.precision + v.letter }

func (v verb) among(letters string) bool {
	return v.letter != "" && strings.Contains(letters, v.letter)
}

// as returns v with another letter. Under %v, the flags + and # do not have their usual meaning.
func (v verb) as(letter string) verb {
	if v.letter == "v" {
		v.flags = strings.NewReplacer("+", "", "#", "").Replace(v.flags)
	}
	v.letter = letter
	return v
}

// flagOrder gives each flag the bit that the runtime knows it by.
const flagOrder = "-+ #0"

// numbers returns v as the runtime takes it.
func (v verb) numbers() (flags, width, precision int64) {
	for _, flag := range v.flags {
		flags |= 1 << strings.IndexRune(flagOrder, flag)
	}
	width, _ = strconv.ParseInt(v.width, 10, 32) // none is 0, and too much is the most
	if precision = -1; v.precision != "" {
		precision, _ = strconv.ParseInt(v.precision[1:], 10, 32)
	}
	return flags, width, precision
}

// printer builds a call of the device's printf, which is C's. That gets as text whatever it
// would print in another way than Go.
type printer struct {
	*function
	format   strings.Builder
	operands []ir.Value
	buffered int
}

// bufferKey is the nth buffer of a print, with its size.
type bufferKey struct {
	n    int
	size int64
}

func (p *printer) literal(text string) { p.format.WriteString(strings.ReplaceAll(text, "%", "%%")) }

func (p *printer) add(format string, operands ...ir.Value) {
	if len(p.operands)+len(operands) > cformat.MaxArguments {
		p.flush()
	}
	p.format.WriteString(format)
	p.operands = append(p.operands, operands...)
}

func (p *printer) flush() {
	p.b.Printf(p.format.String(), p.operands...)
	p.format.Reset()
	p.operands = nil
}

func (p *printer) print(v verb, x printed) {
	if x.typ == nil {
		if !v.among("svq") {
			p.refuse(x.pos, fmt.Sprintf("%%%s cannot print a string on the device", v.letter), "use %s")
		}
		p.literal(fmt.Sprintf(v.String(), x.text))
		return
	}
	switch kind := x.typ.Kind; {
	case kind == mono.Bool && v.among("tv"):
		p.add("%s", p.b.Select(x.v, p.formatted(v, true), p.formatted(v, false)))
	case kind == mono.Int && v.among("dv") && v.precision == "" && strings.Trim(v.flags, "-0") == "":
		p.add(v.as(map[bool]string{true: "d", false: "u"}[x.typ.Signed]).String(), x.v)
	case kind == mono.Int && v.letter == "v" && !x.typ.Signed && strings.Contains(v.flags, "#"):
		v = v.as("x")
		v.flags += "#"
		p.add("%s", p.integer(v, x.value))
	case kind == mono.Int && v.among("dv"):
		p.add("%s", p.integer(v.as("d"), x.value))
	case kind == mono.Int && v.among("xXob"):
		p.add("%s", p.integer(v, x.value))
	case kind == mono.Int && v.letter == "c": // the first byte can be zero, which %s would not print
		out := p.render("fmtRune", 5, p.convert(x.value, p.types.Basic(types.Uint64)))
		p.add(strings.Replace(fmt.Sprintf(v.String(), 'c'), "c", "%c%s", 1), p.b.Load(out), p.b.GEP(out, i64(1)))
	case (kind == mono.Float || kind == mono.Half && x.typ.Size() == 2) && v.among("eEfFgGv"):
		p.add("%s", p.float(v, "", x.v))
	case kind == mono.Complex && v.among("eEfFgGv"):
		p.add("(%s%si)", p.float(v, "", x.v), p.float(v, "+", x.imag))
	case (kind == mono.Pointer || kind == mono.Slice && v.letter == "p") && v.among("pv"):
		p.add("%s", p.pointer(v, p.generic(x.v)))
	default:
		p.refuse(x.pos, fmt.Sprintf("%%%s cannot print a %s on the device", v.letter, x.typ),
			"use %d, %x, %o, %b or %c for an integer, %f, %e or %g for a float, %t for a bool and %p for a pointer, or %v for any of them")
	}
}

// formatted returns the text of something that is known when compiling.
func (p *printer) formatted(v verb, known any) ir.Value {
	return p.generic(p.sliceOf(p.text(fmt.Sprintf(v.String(), known))).v)
}

func (p *printer) integer(v verb, x value) ir.Value {
	const most = len("-0b") + 64
	return p.number("fmtInteger", v, most, p.convert(x, p.types.Basic(types.Uint64)), x.typ.Signed)
}

func (p *printer) float(v verb, moreFlags string, x ir.Value) ir.Value {
	if v.letter == "v" {
		v = v.as("g")
	}
	most := len("-340282346638528859811704183484516925440.000000")
	if v.flags += moreFlags; x.Type() == ir.F64 && v.among("fF") {
		most += 308 - 38
	}
	return p.number("fmtFloat", v, most, value{typ: p.types.Basic(types.Float64), v: p.b.Convert(x, ir.F64)}, x.Type() != ir.F64)
}

// pointer prints an address with 0x, unless the flag # says otherwise.
func (p *printer) pointer(v verb, x ir.Value) ir.Value {
	hex, address := v.as("x"), p.b.Bitcast(x, ir.I64)
	if flags := strings.ReplaceAll(hex.flags, "#", ""); flags != hex.flags {
		hex.flags = flags
	} else {
		hex.flags += "#"
	}
	text := p.integer(hex, value{typ: p.types.Basic(types.Uint64), v: address})
	if v.letter == "v" {
		return p.b.Select(p.b.Compare(ir.Eq, address, i64(0)), p.formatted(v.as("v"), (*byte)(nil)), text)
	}
	return text
}

// number has the runtime print x, which without a width or a precision takes at most so many bytes.
func (p *printer) number(name string, v verb, most int, x value, option bool) ir.Value {
	flags, width, precision := v.numbers()
	args := []value{x, {typ: p.boolType(), v: ir.Bool(option)}}
	for _, n := range []int64{int64(v.letter[0]), flags, width, precision} {
		args = append(args, p.constant(constant.MakeInt64(n), p.types.Basic(types.Int32)))
	}
	return p.render(name, width+max(precision, 0)+int64(most)+1, args...)
}

// render calls a function of the runtime with a buffer, and returns the address of that.
func (p *printer) render(name string, size int64, args ...value) ir.Value {
	key := bufferKey{p.buffered, 1 << bits.Len64(uint64(size-1))}
	if p.buffered++; p.buffers == nil {
		p.buffers = map[bufferKey]value{}
	}
	if _, ok := p.buffers[key]; !ok {
		t := p.types.ArrayOf(key.size, p.types.Basic(types.Uint8))
		p.buffers[key] = value{typ: t, v: p.alloca(t)}
	}
	out := p.sliceOf(p.buffers[key])
	p.invoke(&closure{decl: p.prog.Runtime(name)}, append([]value{out}, args...), nil)
	return p.generic(out.v)
}
