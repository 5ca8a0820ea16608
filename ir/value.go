package ir

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Value is a constant, an address of the module, a parameter or the result of an
// operation. It never changes; see [Builder.Var] for something that does.
type Value struct {
	v     value.Value
	scope *scope // nil for a constant
}

// A scope is where values may be used: a module, a function's body, or the body
// of an if, loop or case inside it.
type scope struct {
	module  *Module
	builder *Builder
	what    string // such as "loop"
	closed  bool
	// constants is the scope of the constants confined to this one. It has no
	// builder, since they can also be the initial values of globals.
	constants *scope
	// diag is set for a constant that could not be made. It belongs to no module,
	// so it is reported by the first that is given it.
	diag *ll.Diagnostic
	site site
}

// failed is the result of a call that has been reported.
var failed = Value{scope: &scope{}}

// Failed reports whether v is the result of a wrong call, or the zero Value.
func (v Value) Failed() bool { return v.v == nil }

// Type returns the type of v, or the zero Type if v has failed.
func (v Value) Type() Type { return typeOf(ll.TypeOf(v.v)) }

// Name returns the name of a parameter or a named result, or the final name of a
// variable or function; otherwise "".
func (v Value) Name() string { return ll.RawName(v.v) }

// Named gives the result of an operation a name for printing, and returns v. The
// printer makes it legal and unique. Other values keep the name they have.
func (v Value) Named(name string) Value {
	if _, ok := v.v.(llir.Instruction); ok {
		v.v.(value.Named).SetName(name)
	}
	return v
}

// Int returns the signed value of an integer constant. An I1 is 0 or 1.
func (v Value) Int() (x int64, ok bool) { return ll.IntValue(v.v) }

// LLIR returns the llir/llvm value behind v, or nil if v has failed; see [Module.LLIR].
// For a constant it returns a copy, since a constant serves any module.
func (v Value) LLIR() value.Value {
	if v.scope != nil {
		v.scope.module.expose()
	}
	return ownCopy(v.v)
}

// usable reports whether v can be an operand in b, or at module level if b is
// nil. If not, it records why, unless that has been done.
func (m *Module) usable(at site, b *Builder, v Value) bool {
	var diag *ll.Diagnostic
	switch s := v.scope; {
	case v.v == nil && s == nil:
		diag = unset()
	case s == nil:
	case s.diag != nil:
		if diag = s.diag; at.pos == nil {
			at = s.site
		}
	case v.v == nil:
		return false
	case s.module != m:
		diag = ll.Errorf(ll.RuleSymbols, "an operand belongs to another module").Fix("build it again in this one")
	case s.builder != nil && s.builder != b:
		diag = ll.Errorf(ll.RuleDominance, "an operand belongs to the body of %s", s.builder.fn.Name()).Fix("pass it as an argument")
	case s.closed:
		diag = ll.Errorf(ll.RuleDominance, "a value from inside the %s at line %d is used after it", s.what, s.site.resolve().Line).
			Fix("assigning a Go variable does not change anything on the device: make a Var before the %s, and use Set and Get", s.what)
	case returnsNothing(v.v):
		diag = ll.Errorf(ll.RuleTypes, "the call returns nothing, so it is not a value").Fix("do not use its result")
	}
	if diag != nil {
		m.fail(at, diag)
	}
	return diag == nil
}

func unset() *ll.Diagnostic {
	return misuse("an operand was never set").Fix("a zero Value or variable holds nothing; assign it a constant first")
}

func returnsNothing(v value.Value) bool {
	call, ok := v.(*llir.InstCall)
	return ok && types.IsVoid(ll.TypeOf(call))
}

// CheckConstant returns c, or if it is a bad constant, reports that at the current
// position and returns a failed value. Constants belong to no module, so a bad one
// is otherwise reported where it is used: in a DSL, at the operator, not the literal.
func (m *Module) CheckConstant(c Value) Value {
	m = m.made()
	if c.scope != nil && c.scope.diag != nil && !m.usable(m.here(), nil, c) {
		return failed
	}
	return c
}

// confine returns the constant c as a value of the if, case or loop that is being
// built, so that a use after its end is reported. That catches a Go variable which
// was assigned there as if it were a [Var]. Other values are returned as they are.
func (b *Builder) confine(c Value) Value {
	b = b.made()
	if c.v != nil && c.scope == nil {
		c.scope = b.scope.constants
	}
	return c
}
