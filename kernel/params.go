package kernel

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
)

// params are the parameters that the fields of a Go struct stand for.
type params struct {
	list   []ir.Param
	fields []field
}

func paramsOf(m *ir.Module, t reflect.Type, isKernel bool) (p params, ok bool) {
	if t.Kind() != reflect.Struct || isOurs(t) {
		m.Fail(fmt.Sprintf("the parameters are a %v", typeName(t)), "use a struct with one field for each parameter")
		return p, false
	}
	fields, problem := fieldsOf(t, shapeOf)
	if problem != nil {
		m.Fail(problem.message, problem.hint)
		return p, false
	}
	p.fields, ok = fields, true
	for _, f := range fields {
		first, size := utf8.DecodeRuneInString(f.Name)
		param := ir.Param{Name: string(unicode.ToLower(first)) + f.Name[size:], Type: f.shape.typ, ReadOnly: f.shape.readOnly}
		if f.shape.gridConstant && isKernel {
			param.Type, param.GridConstant, param.Align = param.Type.Elem(), true, ll.TensorMapAlign
		}
		if option := readTag(f.Tag.Get("gonvvm"), &param); option != "" {
			m.Fail(fmt.Sprintf("field %s has the unknown option %q in its tag", f.Name, option), `write it like gonvvm:"noalias,align=16"`)
			ok = false
		}
		p.list = append(p.list, param)
	}
	return p, ok
}

// readTag applies the options of a tag, and returns the first that it does not know.
func readTag(tag string, p *ir.Param) (unknown string) {
	for option := range strings.SplitSeq(tag, ",") {
		option = strings.TrimSpace(option)
		number, isAlign := strings.CutPrefix(option, "align=")
		n, err := strconv.Atoi(number)
		switch {
		case option == "":
		case option == "noalias":
			p.NoAlias = true
		case isAlign && err == nil:
			p.Align = n
		default:
			return option
		}
	}
	return ""
}

// receive returns the parameters of b's function as a P.
func receive[P any](b *ir.Builder, p params) P {
	var args P
	for i, f := range p.fields {
		f.shape.decode(b, b.Param(i), reflect.ValueOf(&args).Elem().FieldByIndex(f.Index))
	}
	return args
}

// Void is the result of a device function that has none.
type Void struct{ Struct }

// Func is a device function with the parameters P, as in [Define], and the result R.
//
// A plain Go function that takes the builder is usually better: its code is
// added in place. A Func is for recursion, and for code that should stand once.
type Func[P any, R Value] struct {
	fn     *ir.Func
	module *ir.Module
	name   string
	params params
	ok     bool
}

// NewFunc adds a device function to m. It can be called before [Func.Define].
func NewFunc[P any, R Value](m *ir.Module, name string) *Func[P, R] {
	return makeFunc[P, R](m, name, m.NewFunc)
}

// Extern declares a device function that is defined elsewhere under exactly this name: in
// Go source that is added to m, by another module that exports it, or as an extern "C"
// __device__ function of CUDA C. See [ir.Module.Extern].
func Extern[P any, R Value](m *ir.Module, name string) *Func[P, R] {
	return makeFunc[P, R](m, name, m.Extern)
}

func makeFunc[P any, R Value](m *ir.Module, name string, add func(string, ir.Type, ...ir.Param) *ir.Func) *Func[P, R] {
	p, ok := paramsOf(m, reflect.TypeFor[P](), false)
	result, valid := ir.Void, true
	if !isVoid[R]() {
		var s *shape
		if s, valid = shapeFor[R](m); valid {
			result = s.typ
		}
	}
	return &Func[P, R]{add(name, result, p.list...), m, name, p, ok && valid}
}

// noteGoTypes tells the host what the IR types of f's parameters do not.
func (p params) noteGoTypes(f *ir.Func) {
	for i, param := range friend.Func(f).Params {
		param.Attrs = append(param.Attrs, p.fields[i].shape.goType)
	}
}

func isVoid[R Value]() bool { return reflect.TypeFor[R]() == reflect.TypeFor[Void]() }

// IR returns the dynamic function.
func (f *Func[P, R]) IR() *ir.Func {
	if f == nil {
		return nil // reported where it is used
	}
	return f.fn
}

// Export lets other modules call f through [Extern], and returns f. No other function
// of its name may be exported.
func (f *Func[P, R]) Export() *Func[P, R] {
	if f.IR() != nil {
		friend.Reserve(f.module, friend.Export, f.name)
		f.params.noteGoTypes(f.fn)
	}
	f.IR().Export()
	return f
}

// Define gives f its body, and returns f.
func (f *Func[P, R]) Define(body func(k *Builder, p P) R) *Func[P, R] {
	if body == nil || f.IR() == nil {
		f.IR().Define(nil)
		return f
	}
	f.fn.Define(func(b *ir.Builder) {
		if !f.ok {
			b.Unreachable()
		} else if result := body(On(b), receive[P](b, f.params)); !b.Terminated() {
			f.Return(On(b), result)
		}
	})
	return f
}

// Return leaves f early, from inside its body.
func (f *Func[P, R]) Return(k *Builder, result R) {
	if isVoid[R]() {
		k.IR().Return()
	} else {
		k.IR().Return(ToIR(k, result))
	}
}

// Call calls f.
func (f *Func[P, R]) Call(k *Builder, args P) (result R) {
	if f.IR() == nil {
		return FromIR[R](k, fail(k.IR(), "the function was never made", "use NewFunc before the call"))
	}
	if !f.ok {
		return FromIR[R](k, fail(k.IR(), f.fn.Name()+" has no valid signature", "correct the error reported at NewFunc"))
	}
	operands := make([]ir.Value, len(f.params.fields))
	for i, field := range f.params.fields {
		operands[i] = field.shape.encode(k.IR(), reflect.ValueOf(args).FieldByIndex(field.Index))
	}
	if v := k.IR().Call(f.fn, operands...); !isVoid[R]() {
		result = FromIR[R](k, v)
	}
	return result
}
