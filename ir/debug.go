package ir

import (
	"cmp"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/debuginfo"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Origin is a place in the source of the front end that wrote a text of IR, as its debug info gives it.
type Origin struct {
	_ struct{}

	Pos       Pos
	Function  string
	InlinedAt *Origin // the call of Function, if that has been inlined
	// ReachedFrom is set instead for an error in a package that Go source imports. It is the call or the use that led here.
	ReachedFrom *Origin
}

// String returns such as "a.py:3:5 in inner, inlined at a.py:9:1 in outer".
func (o *Origin) String() string {
	var text strings.Builder
	for ; o != nil; o = cmp.Or(o.InlinedAt, o.ReachedFrom) {
		if text.WriteString(o.Pos.String()); o.Function != "" {
			text.WriteString(" in " + o.Function)
		}
		if o.InlinedAt != nil {
			text.WriteString(", inlined at ")
		} else if o.ReachedFrom != nil {
			text.WriteString(", reached from ")
		}
	}
	return text.String()
}

func originOf(at *debuginfo.Location) *Origin {
	if at == nil || at.Pos.File == "" {
		return nil
	}
	if at.Pos.Line < 1 { // made up by the compiler
		return originOf(at.InlinedAt)
	}
	o := &Origin{Pos: Pos(at.Pos), InlinedAt: originOf(at.InlinedAt)}
	if function := at.Scope.Root(); function != nil {
		o.Function = function.Function
	}
	return o
}

// DebugVar is a variable of a DSL's source, as a debugger shows it. It changes no code but that which is
// compiled with nvptx.Options.Debug.
type DebugVar struct {
	_ struct{}

	Name  string
	Param int        // its number among the parameters, counted from 1; 0 for any other
	Type  *DebugType // nil if the type of the IR says all
}

// DebugType is what a source knows of a type and the IR does not. It must not change once it has been used.
type DebugType struct {
	_ struct{}

	Name     string // of a number or a struct
	Unsigned bool
	// Members has the fields of a struct, or the one type that an array or a vector holds or a pointer points to.
	// Any can be nil or missing.
	Members []*DebugType
	Field   string // its name as a member of a struct
}

// debugNames is a DebugType for package debuginfo.
type debugNames struct{ *DebugType }

func namesOf(t *DebugType) debuginfo.Names {
	if t == nil {
		return nil
	}
	return debugNames{t}
}

func (t debugNames) Own() (name, field string, unsigned bool) { return t.Name, t.Field, t.Unsigned }

func (t debugNames) Member(i int) debuginfo.Names {
	if i >= len(t.Members) {
		return nil
	}
	return namesOf(t.Members[i])
}

// debugKey is equal for the calls that are about one variable.
type debugKey struct {
	name, form string
	scope      *debuginfo.Location
}

// DebugScope builds body as a block of the source, whose variables hide those of the same name outside it. With the
// name of a function, it is that function's body, inlined at the current position.
func (b *Builder) DebugScope(inlined string, body func()) {
	b = b.made()
	outer, here := b.debugScope, ll.Pos(b.module.here().resolve())
	inner := *cmp.Or(outer, new(debuginfo.Location))
	if inlined != "" {
		inner.InlinedAt, inner.Scope = &debuginfo.Location{Pos: here, Scope: inner.Scope, InlinedAt: inner.InlinedAt}, nil
	}
	inner.Scope = &debuginfo.Scope{Function: inlined, Parent: inner.Scope, Pos: here}
	b.debugScope = &inner
	defer func() { b.debugScope = outer }()
	if body != nil {
		body()
	}
}

// DebugValue says that v holds x from here on. Several values are the fields of a struct.
func (b *Builder) DebugValue(v DebugVar, x ...Value) {
	at, ok := b.begin(x...)
	if !ok || len(x) == 0 {
		return
	}
	parts := make([]types.Type, len(x))
	for i := range x {
		parts[i] = ll.TypeOf(x[i].v)
	}
	t := parts[0]
	if len(x) > 1 {
		t = types.NewStruct(parts...)
	}
	variable := b.debugVar(at, v, t)
	for i := 0; variable != nil && i < len(x); i++ {
		r := debuginfo.Record{Value: ownCopy(x[i].v)}
		if len(x) > 1 {
			r.Offset = b.module.checker.OffsetOf(t, i)
		}
		b.debugRecord(variable, r)
	}
}

// DebugAddress says that v lives where p points, as in an alloca or a variable of the module.
func (b *Builder) DebugAddress(v DebugVar, p Value) {
	at, ok := b.begin(p)
	if !ok {
		return
	}
	if !types.IsPointer(ll.TypeOf(p.v)) {
		b.module.fail(at, ll.Errorf(ll.RuleTypes, "%v is not an address", p.Type()).Fix("use DebugValue"))
		return
	}
	variable := b.debugVar(at, v, ll.Pointee(ll.TypeOf(p.v)))
	switch g, isGlobal := p.v.(*llir.Global); {
	case variable == nil:
	case isGlobal && (b.module.debug.Globals[g] == nil || b.module.debug.Globals[g].Name == v.Name):
		b.module.debug.Describe(g, &debuginfo.Variable{Name: v.Name, Type: variable.Type, Pos: variable.Pos})
	default:
		b.debugRecord(variable, debuginfo.Record{Value: ownCopy(p.v), Indirections: 1})
	}
}

// Debug says that the variable is v of the source.
func (x *Var) Debug(v DebugVar) {
	if x != nil && x.b != nil {
		x.b.DebugAddress(v, x.slot)
	}
}

// debugVar returns nil after an error.
func (b *Builder) debugVar(at site, v DebugVar, t types.Type) *debuginfo.Variable {
	if v.Name == "" || v.Param < 0 {
		b.module.fail(at, misuse("a variable for the debugger has no name, or a negative number").Fix("set DebugVar.Name, and count parameters from 1"))
		return nil
	}
	if !b.accept(at, b.module.checker.Sized(t)) {
		return nil
	}
	key := debugKey{v.Name, ll.TypeString(t), b.debugScope}
	if b.debugVars[key] == nil {
		if b.debugVars == nil {
			b.debugVars = map[debugKey]*debuginfo.Variable{}
		}
		b.debugVars[key] = &debuginfo.Variable{Name: v.Name, Type: b.module.describer.Describe(t, namesOf(v.Type)), Pos: ll.Pos(at.resolve()), Param: v.Param}
		if b.debugScope != nil {
			b.debugVars[key].Scope = b.debugScope.Scope
		}
	}
	return b.debugVars[key]
}

func (b *Builder) debugRecord(v *debuginfo.Variable, r debuginfo.Record) {
	if r.Variable = v; b.debugScope != nil {
		r.InlinedAt = b.debugScope.InlinedAt
	}
	b.module.debug.Record(b.block.ll, r)
}

// locate gives an instruction or terminator its position and its scope.
func (b *Builder) locate(n ll.Node, at site) {
	if b.module.locate(n, at); b.debugScope != nil {
		b.module.debug.Locate(n, b.debugScope)
	}
}
