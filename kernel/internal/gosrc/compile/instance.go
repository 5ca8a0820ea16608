package compile

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/escape"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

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

// instance is a function of the module.
type instance struct {
	signature
	decl  *source.Decl
	env   *mono.Env
	style style
	pos   token.Pos     // of its name; for one of the library, of the first call
	fn    *ir.Func      // nil if the signature has an error
	flow  *escape.Func  // nil if the body is elsewhere
	trail *source.Trail // of the first call
}

type instanceKey struct {
	decl *source.Decl
	args string
}

func (in *instance) key() instanceKey { return instanceKey{in.decl, in.env.Key} }

// signature has the receiver as its first parameter.
type signature struct {
	params, results []parameter
	variadic        bool
}

type parameter struct {
	*types.Var
	typ *mono.Type
}

func (p parameter) irName() string {
	if p.Name() == "_" {
		return ""
	}
	return p.Name()
}

func (c *compiler) signatureOf(sig *types.Signature, env *mono.Env) signature {
	s := signature{variadic: sig.Variadic()}
	if sig.Recv() != nil {
		s.params = append(s.params, parameter{sig.Recv(), c.types.Of(sig.Recv().Type(), env)})
	}
	for v := range sig.Params().Variables() {
		s.params = append(s.params, parameter{v, c.types.Of(v.Type(), env)})
	}
	for v := range sig.Results().Variables() {
		s.results = append(s.results, parameter{v, c.types.Of(v.Type(), env)})
	}
	return s
}

func (s signature) all() []parameter { return slices.Concat(s.params, s.results) }

func (s signature) hasFuncs() bool {
	return slices.ContainsFunc(s.all(), func(p parameter) bool { return p.typ.Kind == mono.Func })
}

// checkSignature reports each type that the device lacks, and then gives up.
func (c *compiler) checkSignature(s signature) {
	sound := true
	for _, p := range s.all() {
		sound = c.attempt(func() { c.usable(p.Pos(), p.typ) }) && sound
	}
	if !sound {
		panic(skip{})
	}
}

// instanceOf returns the function that a call at pos goes to.
func (c *compiler) instanceOf(pos token.Pos, callee *closure) *instance {
	key := instanceKey{callee.decl, callee.environment().Key}
	if c.instances[key] == nil {
		style := deviceStyle
		if callee.decl.Extern != "" {
			style = foreignStyle
		}
		c.instances[key] = c.newInstance(pos, callee, style, nil)
	}
	if c.instances[key].fn == nil {
		c.giveUp(pos)
	}
	return c.instances[key]
}

// newInstance declares a function, under the name of root if that is set.
func (c *compiler) newInstance(pos token.Pos, callee *closure, style style, root *source.Decl) *instance {
	if len(c.queue) >= MaxFunctions {
		c.exceed(pos, fmt.Sprintf("the program has more than %d functions and instances", MaxFunctions), "instantiate generics less often")
	}
	for _, t := range callee.args {
		if p := t.Problem(); p != nil && p.Rule == source.RuleLimit {
			c.usable(pos, t)
		}
	}
	d := callee.decl
	in := &instance{decl: d, env: callee.environment(), style: style, pos: d.Object.Pos(), trail: c.trail}
	if root != nil && root != d { // an instance of a generic function
		defer c.via(pos)()
		in.trail, c.trails[d] = c.trail, c.trail
	}
	if d.Package.Library {
		in.pos = pos
	}
	in.signature = c.signatureOf(callee.signature(), in.env)
	c.record(c.prog.Diagnostics(d)...)
	if d.Extern == "" {
		in.flow, c.queue = escape.NewFunc(len(in.params), len(in.results)), append(c.queue, in)
	}
	defer c.m.SetPos(c.m.SetPos(c.prog.Pos(in.pos)))
	c.attempt(func() {
		c.needBody(d)
		c.checkSignature(in.signature)
		switch {
		case style == kernelStyle:
			c.declareKernel(in, root)
		case root != nil:
			c.declareFunction(in, root.Name())
		default:
			c.declareFunction(in, c.symbolOf(d, callee.args))
		}
	})
	return in
}

func (c *compiler) needBody(d *source.Decl) {
	switch {
	case d.Func.Body != nil || d.Bound():
	case d.Package.Qualifier != "":
		c.fail(d.Object.Pos(), source.RuleSubset, fmt.Sprintf("%s is written in assembly or is a part of Go's runtime, and has no portable Go", d.FullName()),
			"do this on the host, or write it in Go")
	default:
		c.fail(d.Object.Pos(), source.RuleSubset, fmt.Sprintf("%s has no body", d.Name()),
			"write one, or bind it with //gonvvm:extern or //gonvvm:intrinsic")
	}
}

// symbolOf returns the name in the IR of a function or a variable. An imported one never takes a name of the kernels' package.
func (c *compiler) symbolOf(d *source.Decl, args []*mono.Type) string {
	name := symbol(mono.Spell(d.FullName(), args))
	for d.Package.Qualifier != "" && c.prog.Main.Types.Scope().Lookup(name) != nil {
		name += "_"
	}
	return name
}

// symbol turns a name such as Pair[int32].Sum into Pair_int32_Sum.
func symbol(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "_")
}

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
		case t.Hollow() || t.Leaves() > maxWhole:
			c.fail(p.Pos(), source.RuleSubset, fmt.Sprintf("%s is too large, or has a part of no size, to pass between Go source and other code", t), "pass a pointer")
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

// define compiles the body of in. One whose signature has an error is compiled into
// another module, for the errors of its body.
func (c *compiler) define(in *instance) {
	if in.decl.Func.Body == nil {
		return
	}
	c.trail = in.trail
	fn := in.fn
	if fn == nil {
		fn = ir.NewModule().NewFunc("", ir.Void)
	}
	c.m.SetPos(c.prog.Pos(in.pos))
	fn.Define(func(b *ir.Builder) {
		f := &function{compiler: c, b: b, in: in, flow: in.flow, frame: &frame{pkg: in.decl.Package, env: in.env, unchecked: in.decl.NoChecks}, pos: in.pos}
		if f.pkg.Library {
			f.site, f.unchecked = in.pos, true
		}
		args, next := make([]value, len(in.params)), 0
		if in.fn != nil {
			c.attempt(func() { args, next = f.receive() })
		}
		c.attempt(func() {
			results := f.body(in.signature, in.decl.Func.Body, args)
			if in.fn != nil && !f.dead() {
				f.giveBack(results, next)
			}
		})
		if !f.dead() {
			b.Unreachable()
		}
	})
	joinIdleBranches(fn)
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
