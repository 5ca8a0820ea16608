package compile

import (
	"go/ast"
	"slices"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/mono"
	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

// maxBuilt is the most numbers of a constant array that each thread builds for itself.
const maxBuilt = 16

func (f *function) composite(e *ast.CompositeLit) value {
	t := f.typeOf(e)
	if t.Kind == mono.Pointer { // an element that leaves out its &T
		return f.retype(f.address(f.own(f.literal(e, t.Elem))), t)
	}
	return f.literal(e, t)
}

func (f *function) literal(e *ast.CompositeLit, t *mono.Type) value {
	if t.Kind == mono.Array && t.Leaves() > maxBuilt && !t.HasPointers() && f.isTable(e) {
		return f.table(e, t)
	}
	members, n := membersOf(f.pkg, e, t)
	whole := t
	if t.Kind == mono.Slice {
		whole = f.usable(f.pos, f.types.ArrayOf(n, t.Elem))
	}
	x := f.temporary(whole)
	if int64(len(members)) < max(whole.Len, int64(len(whole.Fields))) {
		f.clearMemory(x)
	}
	for _, m := range members {
		var to value
		if t.Kind == mono.Struct {
			to = f.member(x, int(m.index))
		} else {
			to = f.element(x, i64(m.index))
		}
		f.initialize(to, f.exprAs(m.expr, to.typ))
	}
	if t.Kind == mono.Slice {
		return f.retype(f.sliceOf(x), t)
	}
	return x
}

// isTable reports whether e lists constants, without keys that could make it mostly zeros.
func (f *function) isTable(e ast.Expr) bool {
	lit, ok := e.(*ast.CompositeLit)
	if !ok {
		tv := f.pkg.Info.Types[e]
		if tv.Value != nil && f.types.Of(tv.Type, f.env).Kind == mono.Half {
			f.operand(e) // for its error
		}
		return tv.Value != nil
	}
	t := f.typeOf(lit)
	return int64(len(lit.Elts)) == max(t.Len, int64(len(t.Fields))) && !slices.ContainsFunc(lit.Elts, func(e ast.Expr) bool { return !f.isTable(e) })
}

type tableKey struct {
	lit *ast.CompositeLit
	typ *mono.Type
}

// table returns a constant array that all threads share.
func (f *function) table(e *ast.CompositeLit, t *mono.Type) value {
	key := tableKey{e, t}
	if _, ok := f.tables[key]; !ok {
		in := initializer{f.compiler, f.pkg, "table"}
		f.tables[key] = in.backing(f.pos, t, in.literal(e, t))
		friend.Value(f.tables[key]).(*llir.Global).Immutable = true
	}
	return value{typ: t, place: unchanging, v: f.tables[key], to: f.flow.Outside()}
}

// member is a field or an element that a composite literal gives.
type member struct {
	index int64
	expr  ast.Expr
}

// membersOf also returns how many elements a slice needs for them.
func membersOf(pkg *source.Package, e *ast.CompositeLit, t *mono.Type) (members []member, n int64) {
	next := int64(0)
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if element = pair.Value; t.Kind == mono.Struct {
				next = int64(slices.IndexFunc(t.Fields, func(f mono.Field) bool { return f.Name == pair.Key.(*ast.Ident).Name }))
			} else {
				next = int64(min(lowBits(pkg.Info.Types[pair.Key].Value, 64), 2*mono.MaxSize))
			}
		}
		members, next = append(members, member{next, element}), next+1
		n = max(n, next)
	}
	return members, n
}
