package compile

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"regexp"
	"strings"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/ir"
)

// text returns the bytes of a constant string, which a zero follows.
func (f *function) text(s string) value {
	if _, ok := f.texts[s]; !ok {
		f.texts[s] = f.m.NewVariable(ir.Variable{Name: "text", Space: addrspace.Global, Init: ir.Bytes(append([]byte(s), 0)), Immutable: true})
	}
	t := f.types.ArrayOf(int64(len(s)), f.types.Basic(types.Uint8))
	return value{typ: t, place: unchanging, v: f.pointAt(f.texts[s], t), to: f.flow.Outside()}
}

// printed is an argument of a print. A constant string has no type.
type printed struct {
	pos token.Pos
	value
	text string
}

func (f *function) printArguments(e *ast.CallExpr, list []ast.Expr) []printed {
	if e.Ellipsis.IsValid() {
		f.refuse(e.Ellipsis, "the arguments of a print must be written out", "pass each on its own")
	}
	var all []printed
	for _, arg := range list {
		if known := f.pkg.Info.Types[arg].Value; known != nil && known.Kind() == constant.String {
			all = append(all, printed{pos: arg.Pos(), text: constant.StringVal(known)})
			continue
		}
		if f.pkg.Info.Types[arg].IsNil() {
			f.refuse(arg.Pos(), "nil cannot be printed", "print a number, a bool or a pointer")
		}
		for _, x := range f.values([]ast.Expr{arg}, func(int) *mono.Type { return nil }) {
			all = append(all, printed{pos: arg.Pos(), value: x})
		}
	}
	return all
}

var verb = regexp.MustCompile(`%([-+ #0]*\d*(?:\.\d*)?)(.?)`)

// printf turns Go's verbs into C's.
func (f *function) printf(e *ast.CallExpr) {
	known := f.pkg.Info.Types[e.Args[0]].Value
	if known == nil {
		f.refuse(e.Args[0].Pos(), "the format is not a constant", "write it as a literal")
	}
	f.hoist(e.Args[1:]...)
	args := f.printArguments(e, e.Args[1:])
	f.at(e.Pos())
	var operands []ir.Value
	format := verb.ReplaceAllStringFunc(constant.StringVal(known), func(whole string) string {
		parts := verb.FindStringSubmatch(whole)
		switch {
		case parts[2] == "%":
			return "%%"
		case len(args) == 0:
			f.refuse(e.Args[0].Pos(), fmt.Sprintf("there is no argument for %s", whole), "pass one for each verb")
		}
		text, more := f.formatted(parts[1], parts[2], args[0])
		args, operands = args[1:], append(operands, more...)
		return text
	})
	if len(args) > 0 {
		f.refuse(args[0].pos, "the format has no verb for this argument", "pass one for each verb")
	}
	f.b.Printf(format, operands...)
}

func (f *function) println(e *ast.CallExpr, asLine bool) {
	var texts []string
	var operands []ir.Value
	for _, arg := range f.printArguments(e, e.Args) {
		text, more := f.formatted("", "v", arg)
		texts, operands = append(texts, text), append(operands, more...)
	}
	if f.at(e.Pos()); asLine {
		f.b.Printf(strings.Join(texts, " ")+"\n", operands...)
	} else {
		f.b.Printf(strings.Join(texts, ""), operands...)
	}
}

// formatted returns C's format and its operands for one of Go's verbs.
func (f *function) formatted(flags, letter string, x printed) (string, []ir.Value) {
	among := func(letters string) bool { return letter != "" && strings.Contains(letters, letter) }
	as := func(letter string, operand ir.Value) (string, []ir.Value) {
		return "%" + flags + letter, []ir.Value{operand}
	}
	if x.typ == nil {
		if !among("svq") {
			f.refuse(x.pos, fmt.Sprintf("%%%s cannot print a string on the device", letter), "use %s")
		}
		return strings.ReplaceAll(fmt.Sprintf("%"+flags+letter, x.text), "%", "%%"), nil
	}
	switch kind := x.typ.Kind; {
	case kind == mono.Bool && among("tv"):
		return as("s", f.b.Select(x.v, f.sliceOf(f.text("true")).v, f.sliceOf(f.text("false")).v))
	case kind == mono.Int && among("dv") && x.typ.Signed:
		return as("d", x.v)
	case kind == mono.Int && among("dv"):
		return as("u", x.v)
	case kind == mono.Int && among("xXo"):
		return as(letter, x.v)
	case kind == mono.Int && among("c"):
		return as(letter, f.b.UConvert(x.v, ir.I32))
	case (kind == mono.Float || kind == mono.Half) && among("eEfFgGv"):
		return as(strings.NewReplacer("v", "g", "F", "f").Replace(letter), x.v)
	case kind == mono.Complex && among("eEfFgGv"):
		re, operands := f.formatted(flags, letter, printed{value: value{typ: x.typ.Elem, v: x.v}})
		return "(" + re + "%+" + re[1:] + "i)", append(operands, x.imag)
	case (kind == mono.Pointer || kind == mono.Slice && letter == "p") && among("pv"):
		return as("p", x.v)
	}
	f.refuse(x.pos, fmt.Sprintf("%%%s cannot print a %s on the device", letter, x.typ),
		"use %d, %x, %o or %c for an integer, %f, %e or %g for a float, %t for a bool and %p for a pointer, or %v for any of them")
	return "", nil
}
