// Package typecheck decides whether one type, constant or instruction is legal.
// The builder asks it as each is made, and the verifier asks it about modules
// that came from elsewhere, so both refuse the same things in the same words.
package typecheck

import (
	"cmp"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Limits on types, all far above real use.
const (
	MaxIntBits = 1024
	MaxLanes   = 1024
	MaxDepth   = 256     // of nested types and constants
	maxSpelt   = 1 << 16 // parts in the spelling of one type
)

// A Checker remembers what it has checked. The zero value is ready.
type Checker struct {
	ll.Layouts
	seen       map[types.Type]*typeFacts
	pointees   []types.Type        // named structs behind pointers, still to check
	structs    []*types.StructType // the named ones that were seen
	intrinsics fastmap.Strings[lookup]
	searches   int
}

type typeFacts struct {
	diag  *ll.Diagnostic
	done  bool
	sized bool
	depth int
	spelt int
}

func mismatch(format string, args ...any) *ll.Diagnostic {
	return ll.Errorf(ll.RuleTypes, format, args...)
}

func str(t types.Type) string { return ll.TypeString(t) }

// Type checks that t is a type of NVVM IR.
func (c *Checker) Type(t types.Type) *ll.Diagnostic {
	if isPlain(t) || isPlainSignature(t) {
		return nil
	}
	diag := c.facts(t, 0).diag
	for len(c.pointees) > 0 {
		next := c.pointees[len(c.pointees)-1]
		c.pointees = c.pointees[:len(c.pointees)-1]
		diag = cmp.Or(diag, c.facts(next, 0).diag)
	}
	if diag != nil {
		return new(*diag)
	}
	return nil
}

// Sized checks that t is a type that values can have and memory can hold.
func (c *Checker) Sized(t types.Type) *ll.Diagnostic {
	if isPlain(t) {
		return nil
	}
	if f := c.Type(t); f != nil {
		return f
	}
	if !c.facts(t, 0).sized {
		return mismatch("%s has no size, so no value can have this type", str(t)).Fix("use a scalar, vector, pointer, array or struct")
	}
	return nil
}

var plainScalar = &typeFacts{done: true, sized: true, spelt: 1}

func isPlainScalar(t types.Type) bool {
	switch t {
	case types.I32, types.Float, types.I64, types.I1, types.Double, types.I8:
		return true
	}
	return false
}

// isPlain reports whether t is one of the usual scalars or a valid pointer to one, which
// are quicker to judge than to remember.
func isPlain(t types.Type) bool {
	if p, ok := t.(*types.PointerType); ok && p != nil {
		return isPlainScalar(p.ElemType) && ll.Space(p).Valid()
	}
	return isPlainScalar(t)
}

// isPlainSignature is isPlain for a function type.
func isPlainSignature(t types.Type) bool {
	sig, ok := t.(*types.FuncType)
	return ok && sig != nil && (sig.RetType == types.Void || isPlain(sig.RetType)) && len(sig.Params) < maxSpelt/4 &&
		!slices.ContainsFunc(sig.Params, func(t types.Type) bool { return !isPlain(t) })
}

func (c *Checker) facts(t types.Type, depth int) *typeFacts {
	if isPlainScalar(t) {
		return plainScalar
	}
	if ll.IsNil(t) {
		return &typeFacts{diag: mismatch("a type is missing").Fix("set every type field of the llir value")}
	}
	f := c.seen[t]
	if f != nil && f.done {
		return f
	}
	if f != nil {
		return &typeFacts{diag: mismatch("a type contains itself").Fix("refer to a named struct through a pointer")}
	}
	if depth > MaxDepth {
		return &typeFacts{diag: tooDeep()}
	}
	if c.seen == nil {
		c.seen = map[types.Type]*typeFacts{}
	}
	f = &typeFacts{sized: true, spelt: 1}
	if c.seen[t] = f; isNamedStruct(t) {
		c.structs = append(c.structs, t.(*types.StructType))
	}
	c.checkParts(t, f, depth)
	if f.diag == nil {
		f.diag = c.checkShape(t, f)
	}
	f.done = true
	return f
}

func tooDeep() *ll.Diagnostic {
	return mismatch("a type or constant is nested more than %d deep", MaxDepth).Fix("flatten it")
}

func isNamedStruct(t types.Type) bool {
	s, ok := t.(*types.StructType)
	return ok && s != nil && s.TypeName != ""
}

// innermost returns the element of nested arrays, or any other type itself.
func innermost(t types.Type) types.Type {
	for range MaxDepth {
		array, ok := t.(*types.ArrayType)
		if !ok || array == nil {
			break
		}
		t = array.ElemType
	}
	return t
}

func (c *Checker) checkParts(t types.Type, f *typeFacts, depth int) {
	for _, part := range ll.Parts(t) {
		if types.IsPointer(t) && isNamedStruct(innermost(part)) {
			c.pointees = append(c.pointees, part) // it may be the struct being checked
			continue
		}
		p := c.facts(part, depth+1)
		if f.diag = p.diag; f.diag != nil {
			return
		}
		f.depth = max(f.depth, p.depth+1)
		if f.spelt++; !isNamedStruct(part) {
			f.spelt += p.spelt
		}
		switch {
		case f.depth > MaxDepth:
			f.diag = tooDeep()
		case f.spelt > maxSpelt && p.spelt > 1:
			f.diag = mismatch("a type has more than %d parts", maxSpelt).Fix("give the structs inside it names")
		case !p.sized && ll.IsAggregate(t):
			f.diag = mismatch("a struct or array cannot hold %s", str(part)).Fix("hold a pointer to it")
		}
		if f.diag != nil {
			return
		}
	}
}

func (c *Checker) checkShape(t types.Type, f *typeFacts) *ll.Diagnostic {
	switch t := t.(type) {
	case *ll.BFloatType:
	case *types.IntType:
		if t.BitSize < 1 || t.BitSize > MaxIntBits {
			return mismatch("an integer has 1 to %d bits, not %d", MaxIntBits, t.BitSize).Fix("use an array of i64")
		}
	case *types.FloatType:
		if ll.Bits(t) > 64 {
			return ll.Errorf(ll.RuleUnsupported, "the GPU has no %s: PTX has no instruction and no library for it", t.Kind).Fix("use double")
		}
	case *types.PointerType:
		return checkPointer(t)
	case *types.VectorType:
		if elem := t.ElemType; t.Scalable || t.Len < 1 || t.Len > MaxLanes || types.IsVector(elem) || ll.Bits(elem) == 0 {
			return mismatch("%s is not a vector type", str(t)).Fix("a vector has 1 to %d integers, floats or pointers", MaxLanes)
		}
	case *types.StructType, *types.ArrayType:
		if s, ok := t.(*types.StructType); ok && s.Opaque {
			f.sized = false
		} else if c.Of(t).Size >= ll.MaxSize {
			return mismatch("a type is larger than any GPU's memory").Fix("check the lengths of its arrays")
		}
	case *types.VoidType, *types.FuncType, *types.MetadataType:
		f.sized = false
	default:
		return ll.Errorf(ll.RuleUnsupported, "NVVM IR has no type %s", t.LLString()).Fix("use a scalar, vector, pointer, array or struct")
	}
	return nil
}

func checkPointer(t *types.PointerType) *ll.Diagnostic {
	if !ll.Space(t).Valid() {
		return mismatch("there is no address space %d", t.AddrSpace).
			Fix("use 0 (generic), 1 (global), 3 (shared), 4 (constant) or 5 (local)")
	}
	if types.IsVoid(t.ElemType) {
		return mismatch("there is no pointer to void").Fix("point to i8")
	}
	return nil
}
