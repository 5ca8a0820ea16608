package typecheck

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"weak"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Scalar types and the builder's named structs go by identity, so modules cannot have copies
// of them. One that is changed in place is therefore refused.

var sealed sync.Map // of weak pointers to structs, to their definitions

// Seal records the definition of s, which any module may use.
func Seal(s *types.StructType) {
	key := weak.Make(s)
	sealed.Store(key, definition(s))
	runtime.AddCleanup(s, func(key weak.Pointer[types.StructType]) { sealed.Delete(key) }, key)
}

func definition(s *types.StructType) string {
	var text strings.Builder
	fmt.Fprint(&text, s.TypeName, s.Packed, s.Opaque)
	for _, field := range s.Fields {
		text.WriteString("," + str(field))
	}
	return text.String()
}

var (
	sharedInts = map[*types.IntType]types.IntType{
		types.I1: {BitSize: 1}, types.I8: {BitSize: 8}, types.I16: {BitSize: 16},
		types.I32: {BitSize: 32}, types.I64: {BitSize: 64}, types.I128: {BitSize: 128},
	}
	sharedFloats = map[*types.FloatType]types.FloatKind{
		types.Half: types.FloatKindHalf, types.Float: types.FloatKindFloat, types.Double: types.FloatKindDouble,
	}
)

// Tampered returns an error if a scalar type, or a sealed struct that c has checked, was changed in place.
func (c *Checker) Tampered() *ll.Diagnostic {
	changed := func(name string) *ll.Diagnostic {
		return mismatch("the type %s was changed in place, but other modules share it", name).Fix("make a new type, and replace this one where it is used")
	}
	for t, was := range sharedInts {
		if t.BitSize != was.BitSize {
			return changed(was.String())
		}
	}
	for t, was := range sharedFloats {
		if t.Kind != was {
			return changed(was.String())
		}
	}
	for _, s := range c.structs {
		if was, ok := sealed.Load(weak.Make(s)); ok && was != definition(s) {
			return changed(str(s))
		}
	}
	return nil
}
