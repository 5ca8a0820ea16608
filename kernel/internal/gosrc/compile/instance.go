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
