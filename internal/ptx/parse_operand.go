package ptx

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Bits returns a number as a value of type t, or of one of its lanes.
func (o *Operand) Bits(t Type) uint64 {
	f := t.Format()
	switch {
	case t.Bits == 1:
		return min(o.Value, 1)
	case o.Kind == Single && f == floatbits.Double:
		return f.Round(floatbits.Single.Value(o.Value))
	case o.Kind == Double && f.Fraction > 0 && f != floatbits.Double:
		return f.Round(math.Float64frombits(o.Value))
	case o.Kind == Double && t.Bits == 32:
		return floatbits.Single.Round(math.Float64frombits(o.Value))
	}
	return o.Value & (math.MaxUint64 >> (64 - min(t.Bits, 64)))
}

func (p *parser) operand() (o Operand) {
	switch {
	case p.accept("["):
		o = p.group(Address, "]")
	case p.accept("{"):
		o = p.group(Group, "}")
	default:
		o = p.expression(0)
	}
	if p.accept("|") {
		return Operand{Kind: Group, Parts: []Operand{o, {Name: p.name()}}}
	}
	return o
}

func (p *parser) group(kind Kind, closing string) Operand {
	defer p.nest()()
	o := Operand{Kind: kind}
	p.list(closing, func() { o.Parts = append(o.Parts, p.operand()) })
	return o
}

// operators lists those of constant expressions, from the loosest to the tightest.
var operators = []string{"|", "^", "&", "<>", "+-", "*/"}

// expression reads a number or a name, with the operators from a level on.
func (p *parser) expression(level int) Operand {
	x := p.unary()
	for len(p.tok) == 1 {
		op := p.tok[0]
		tightness := slices.IndexFunc(operators, func(group string) bool { return strings.IndexByte(group, op) >= 0 })
		if tightness < level || op == '|' && x.Kind == Name {
			break
		}
		if p.next(); op == '<' || op == '>' {
			p.expect(string(op))
		}
		x = p.apply(op, x, p.expression(tightness+1))
	}
	return x
}

func (p *parser) apply(op byte, x, y Operand) Operand {
	if y.Kind != Integer || x.Kind != Integer && (x.Kind != Name || op != '+' && op != '-') || op == '/' && y.Value == 0 {
		p.fail("%q cannot be applied to these operands", op)
	}
	switch op {
	case '|':
		x.Value |= y.Value
	case '^':
		x.Value ^= y.Value
	case '&':
		x.Value &= y.Value
	case '<':
		x.Value <<= y.Value
	case '>':
		x.Value = uint64(int64(x.Value) >> y.Value)
	case '+':
		x.Value += y.Value
	case '-':
		x.Value -= y.Value
	case '*':
		x.Value *= y.Value
	default:
		x.Value = uint64(int64(x.Value) / int64(y.Value))
	}
	return x
}

func (p *parser) unary() (x Operand) {
	switch {
	case p.tok != "" && (isDigit(p.tok[0]) || p.tok[0] == '.'):
		return p.number()
	case isName(p.tok) && (p.tok != "generic" || !strings.HasPrefix(p.rest, "(")):
		if x.Name = p.next(); x.Name == "WARP_SZ" {
			return Operand{Kind: Integer, Value: target.WarpSize}
		}
		return x
	}
	defer p.nest()()
	switch {
	case p.accept("generic"), p.accept("+"):
		return p.unary()
	case p.accept("("):
		x = p.expression(0)
		p.expect(")")
	case p.accept("~"):
		return p.apply('^', p.unary(), Operand{Kind: Integer, Value: math.MaxUint64})
	case p.accept("!"):
		if x = p.unary(); x.Kind == Name {
			x.Negated = !x.Negated
		} else {
			x.Value = 1 - min(x.Value, 1)
		}
	case p.accept("-"):
		if x = p.unary(); x.Kind != Single && x.Kind != Double {
			return p.apply('-', Operand{Kind: Integer}, x)
		}
		x.Value ^= map[Kind]uint64{Single: 1 << 31, Double: 1 << 63}[x.Kind]
	default:
		p.unexpected("an operand")
	}
	return x
}

func (p *parser) number() (x Operand) {
	var err error
	switch text := strings.ToLower(p.tok); {
	case strings.HasPrefix(text, "0f"):
		x.Kind = Single
		x.Value, err = strconv.ParseUint(text[2:], 16, 32)
	case strings.HasPrefix(text, "0d"):
		x.Kind = Double
		x.Value, err = strconv.ParseUint(text[2:], 16, 64)
	case strings.HasPrefix(text, "0x") || !strings.ContainsAny(text, ".e"):
		x.Kind = Integer
		x.Value, err = strconv.ParseUint(strings.TrimSuffix(text, "u"), 0, 64)
	default:
		if strings.HasSuffix(text, "e") { // the sign of the exponent is a token of its own
			p.next()
			text += p.next() + p.tok
		}
		var f float64
		f, err = strconv.ParseFloat(text, 64)
		x = Operand{Kind: Double, Value: math.Float64bits(f)}
	}
	if err != nil {
		p.unexpected("a number of up to 64 bits")
	}
	p.next()
	return x
}
