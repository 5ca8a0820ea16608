package compile

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// This is the calling convention: how a function is declared, and how its arguments and results pass.

// style is how a function takes its parameters.
type style uint8

const (
	// deviceStyle is between Go functions. A slice is three parameters. A large value is
	// passed by its address, and a large result by an address after the other parameters.
	deviceStyle style = iota
	// foreignStyle is for the builder and for linking. A slice is a pointer and a length.
	foreignStyle
	kernelStyle
)

// byAddress reports whether values of t are passed in memory. No back end takes a
// parameter without a size.
func (in *instance) byAddress(t *mono.Type) bool {
	const most = 32
	return in.style == deviceStyle && (t.Leaves() > most || t.Hollow())
}

func (c *compiler) declareFunction(in *instance, name string) {
	if in.style == foreignStyle {
		c.checkForeign(in)
	}
	var params []ir.Param
	for _, p := range in.params {
		switch name := p.irName(); {
		case in.byAddress(p.typ):
			params = append(params, ir.Param{Name: name, Type: p.typ.Address()})
		case p.typ.Kind == mono.Slice:
			params = append(params, ir.Param{Name: name, Type: p.typ.Elem.Address()}, ir.Param{Name: name + ".len", Type: ir.I64})
			if in.style == deviceStyle {
				params = append(params, ir.Param{Name: name + ".cap", Type: ir.I64})
			}
		default:
			params = append(params, ir.Param{Name: name, Type: p.typ.IR()})
		}
	}
	for _, r := range in.results {
		if in.byAddress(r.typ) {
			params = append(params, ir.Param{Name: "result", Type: r.typ.Address()})
		}
	}
	if in.decl.Extern != "" {
		in.fn = c.m.Extern(in.decl.Extern, in.resultType(), params...)
		return
	}
	if slices.Contains(driverFuncs, name) { // leave the name to the driver
		name = "go_" + name
	}
	in.fn = c.m.NewFunc(name, in.resultType(), params...)
	if in.decl.Inline || in.decl.NoInline {
		in.fn.SetInline(in.decl.Inline)
	}
}

// checkForeign also lets Go call the same function, where the styles do not differ.
func (c *compiler) checkForeign(in *instance) {
	device, same := instance{style: deviceStyle}, true
	for i, p := range in.all() {
		switch t := p.typ; {
		case t.Kind == mono.Func:
			c.fail(p.Pos(), source.RuleSubset, "a function cannot pass between Go source and other code", "pass a number, and switch on it")
		case t.Kind == mono.Slice && i >= len(in.params):
			c.fail(p.Pos(), source.RuleSubset, "a slice cannot be returned between Go source and other code", "return its bounds, or a pointer")
		case t.Hollow():
			c.fail(p.Pos(), source.RuleSubset, fmt.Sprintf("%s has a part of no size, so it cannot pass between Go source and other code", t), "remove that part, or pass a pointer")
		case t.Leaves() > maxWhole:
			c.fail(p.Pos(), source.RuleSubset, fmt.Sprintf("%s holds more than %d numbers, so it cannot pass between Go source and other code", t, maxWhole), "pass a pointer")
		}
		same = same && p.typ.Kind != mono.Slice && !device.byAddress(p.typ)
	}
	if same {
		in.style = deviceStyle
	}
}

// resultType holds the results that are not passed in memory. Several are a struct.
func (in *instance) resultType() ir.Type {
	var parts []ir.Type
	for _, r := range in.results {
		if !in.byAddress(r.typ) {
			parts = append(parts, r.typ.IR())
		}
	}
	switch len(parts) {
	case 0:
		return ir.Void
	case 1:
		return parts[0]
	}
	return ir.Struct(parts...)
}

// receive returns the arguments, and the index of the first parameter after them.
func (f *function) receive() (args []value, next int) {
	take := func() ir.Value {
		next++
		return f.b.Param(next - 1)
	}
	for i, p := range f.in.params {
		x := value{typ: p.typ, to: f.flow.Param(i)}
		switch {
		case f.in.style == kernelStyle:
			x = f.receiveFromHost(i)
		case f.in.byAddress(p.typ):
			held := x.to
			x.v, x.place, x.to = take(), unchanging, f.flow.Local(p.Name(), nil, nil)
			f.flow.Store(f.pos, x.to, held)
		case p.typ.Kind == mono.Slice:
			x.v, x.len = take(), take()
			if x.cap = x.len; f.in.style == deviceStyle {
				x.cap = take()
			}
		default:
			x = f.unpack(p.typ, take(), x.to)
		}
		args = append(args, x)
	}
	return args, next
}

func (f *function) giveBack(results []value, next int) {
	var parts []ir.Value
	for _, x := range results {
		if f.in.byAddress(x.typ) {
			f.copyMemory(x.typ, f.b.Param(next), x.v)
			next++
		} else {
			parts = append(parts, f.pack(x))
		}
	}
	if len(parts) > 1 {
		parts = []ir.Value{f.b.Compose(f.in.resultType(), parts...)}
	}
	f.b.Return(parts...)
}

// callInstance makes a real call.
func (f *function) callInstance(in *instance, args []value) []value {
	var operands []ir.Value
	sets := make([]escape.Set, len(args))
	for i, x := range args {
		switch sets[i] = f.pointees(x); {
		case in.byAddress(x.typ):
			if x.place != unchanging {
				x = f.own(x)
			}
			operands = append(operands, f.generic(x.v))
		case x.typ.Kind == mono.Slice && in.style == deviceStyle:
			operands = append(operands, f.generic(x.v), x.len, x.cap)
		case x.typ.Kind == mono.Slice:
			operands = append(operands, f.generic(x.v), x.len)
		default:
			operands = append(operands, f.pack(x))
		}
	}
	pointees, results, direct := f.flow.Call(f.pos, in.flow, sets, len(in.results)), make([]value, len(in.results)), 0
	for i, r := range in.results {
		if direct++; in.byAddress(r.typ) {
			results[i], direct = f.temporary(r.typ), direct-1
			operands = append(operands, results[i].v)
			f.flow.Store(f.pos, results[i].to, pointees[i])
		}
	}
	returned, member := f.b.Call(in.fn, operands...), 0
	for i, r := range in.results {
		if x := returned; !in.byAddress(r.typ) {
			if direct > 1 {
				x, member = f.b.Extract(returned, member), member+1
			}
			results[i] = f.unpack(r.typ, x, pointees[i])
		}
	}
	return results
}
