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
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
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

var verbSyntax = regexp.MustCompile(`%([-+ #0]*)(\d*)(\.\d*)?(.?)`)

func (f *function) printf(e *ast.CallExpr) {
	known := f.pkg.Info.Types[e.Args[0]].Value
	if known == nil {
		f.refuse(e.Args[0].Pos(), "the format is not a constant", "write it as a literal")
	}
	f.hoist(e.Args[1:]...)
	args := f.printArguments(e, e.Args[1:])
	f.at(e.Pos())
	p := &printer{function: f}
	for rest := constant.StringVal(known); rest != ""; {
		plain, _, found := strings.Cut(rest, "%")
		if p.literal(plain); !found {
			break
		}
		parts := verbSyntax.FindStringSubmatch(rest)
		switch rest = rest[len(plain)+len(parts[0]):]; {
		case parts[4] == "%":
			p.literal("%")
		case len(args) == 0:
			f.refuse(e.Args[0].Pos(), fmt.Sprintf("there is no argument for %s", parts[0]), "pass one for each verb")
		default:
			p.print(verb{parts[1], parts[2], parts[3], parts[4]}, args[0])
			args = args[1:]
		}
	}
	if len(args) > 0 {
		f.refuse(args[0].pos, "the format has no verb for this argument", "pass one for each verb")
	}
	p.flush()
}

func (f *function) println(e *ast.CallExpr, asLine bool) {
	p, args := &printer{function: f}, f.printArguments(e, e.Args)
	f.at(e.Pos())
	for i, arg := range args {
		if asLine && i > 0 {
			p.literal(" ")
		}
		if arg.typ != nil && arg.typ.Kind == mono.Pointer {
			p.print(verb{letter: "p"}, arg)
		} else {
			p.print(verb{letter: "v"}, arg)
		}
	}
	if asLine {
		p.literal("\n")
	}
	p.flush()
}
