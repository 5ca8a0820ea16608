package compile

import (
	"go/ast"
	"go/constant"
	"go/types"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
)

// refusedBuiltins has a message and a hint for each.
var refusedBuiltins = map[string][2]string{
	"new":     {"there is no heap on the device, so there is no new", "declare a variable, and take its address"},
	"recover": {"a panic on the device ends the launch, so there is no recover", "test the condition first"},
	"delete":  {"there are no maps on the device", "use an array or a slice, and index or search it"},
	"close":   {"there are no channels on the device", "hand data over in gpu.Shared memory with gpu.Barrier, or with atomics"},
}

func (f *function) builtin(e *ast.CallExpr, name string) []value {
	if why, refused := refusedBuiltins[name]; refused {
		f.refuse(e.Pos(), why[0], why[1])
	}
	switch name {
	case "panic":
		f.panicCall(e)
		return nil
	case "make":
		return []value{f.makeSlice(e)}
	case "append":
		return []value{f.appendTo(e)}
	}
	if f.hoist(e.Args...); name == "print" || name == "println" {
		f.println(e, name == "println")
		return nil
	}
	var want *mono.Type
	switch name {
	case "min", "max":
		want = f.typeOf(e)
	case "complex":
		want = f.typeOf(e).Elem
	}
	var args []value
	if known := f.pkg.Info.Types[e.Args[len(e.Args)-1]].Value; name == "copy" && known != nil {
		args = []value{f.expr(e.Args[0]), f.sliceOf(f.text(constant.StringVal(known)))}
	} else {
		args = f.values(e.Args, func(int) *mono.Type { return want })
	}
	f.at(e.Lparen)
	switch x := args[0]; name {
	case "len", "cap":
		if name == "cap" && x.typ.Kind == mono.Slice {
			return []value{f.integer(x.cap)}
		}
		return []value{f.integer(f.length(x))}
	case "real":
		return []value{{typ: x.typ.Elem, v: x.v}}
	case "imag":
		return []value{{typ: x.typ.Elem, v: x.imag}}
	case "complex":
		return []value{{typ: f.typeOf(e), v: x.v, imag: args[1].v}}
	case "clear":
		f.count(x.len, func(i ir.Value) { f.clearMemory(f.element(x, i)) })
		return nil
	case "copy":
		n := f.b.Intrinsic("smin", x.len, args[1].len)
		f.move(x, f.retype(args[1], x.typ), n)
		return []value{f.integer(n)}
	}
	return []value{f.extreme(name, args)}
}

// extreme returns the min or max of numbers. A NaN wins, and -0 is less than 0.
func (f *function) extreme(name string, args []value) value {
	x := args[0]
	switch {
	case x.typ.Kind == mono.Half:
		f.refuseHalf()
	case x.typ.Kind == mono.Float:
		name += "imum"
	case x.typ.Signed:
		name = "s" + name
	default:
		name = "u" + name
	}
	for _, y := range args[1:] {
		x.v = f.b.Intrinsic(name, x.v, y.v)
	}
	return x
}

func (f *function) panicCall(e *ast.CallExpr) {
	message := "panic"
	switch tv := f.pkg.Info.Types[e.Args[0]]; {
	case tv.Value != nil && tv.Value.Kind() == constant.String:
		message = constant.StringVal(tv.Value)
	case tv.Value != nil:
		message += ": " + tv.Value.String()
	case f.pkg.PanicsInWords(e):
		message = "panic(" + types.ExprString(e.Args[0]) + ")"
	case !tv.IsNil():
		f.hoist(e.Args[0])
		f.expr(e.Args[0])
	}
	f.at(e.Pos())
	f.trap(message)
}
