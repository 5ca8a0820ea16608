package mono

import (
	"fmt"
	"go/token"
	"go/types"
	"testing"

	"github.com/gonvvm/gonvvm/kernel/internal/gosrc/source"
)

func TestOnlyIdenticalTypesAreOne(t *testing.T) {
	pkg := types.NewPackage("k", "k")
	u, seen := NewUniverse(&source.Package{Types: pkg}), map[*Type]types.Type{}
	for i := range 300 { // names that start alike, and some that are equal, as in two scopes
		named := types.NewNamed(types.NewTypeName(token.NoPos, pkg, fmt.Sprint("T", (300-i)%120), nil), types.Typ[types.Int], nil)
		field := func(name string, embedded bool) types.Type {
			return types.NewStruct([]*types.Var{types.NewField(token.NoPos, pkg, name, named, embedded)}, nil)
		}
		for range 2 {
			for _, made := range []types.Type{
				named, types.NewPointer(named), types.NewSlice(named), types.NewArray(named, 1), types.NewArray(named, 11),
				field(named.Obj().Name(), true), field(named.Obj().Name(), false), field("a", false),
			} {
				if other := seen[u.Of(made, nil)]; other != nil && !types.Identical(other, made) {
					t.Fatalf("%v is taken for %v", made, other)
				}
				seen[u.Of(made, nil)] = made
			}
		}
	}
	if len(seen) != 300*8 {
		t.Errorf("there are %d types, not %d", len(seen), 300*8)
	}
}
