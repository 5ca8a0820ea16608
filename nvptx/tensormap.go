package nvptx

import (
	"cmp"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// mapUse is what the copies of a kernel need of one tensor map; see [Param].
type mapUse struct {
	axes     []int
	boxAlign int
}

// mapUses returns the uses of k's tensor maps, by parameter.
func mapUses(m *check.Facts, k *ll.Kernel) map[value.Value]mapUse {
	if !slices.ContainsFunc(k.Func.Params, func(p *llir.Param) bool { return k.IsGridConstant(p) }) || m.Graph(k.Func) == nil {
		return nil
	}
	uses := map[value.Value]mapUse{}
	origin.Follow(k.Func, m.Origins, func(call *llir.InstCall, in origin.Frame) {
		name, isCopy := strings.CutPrefix(ll.RawName(call.Callee), "llvm.nvvm.cp.async.bulk.tensor.")
		if !isCopy {
			return
		}
		// The name ends like ".2d". The map is the one generic pointer, and a box comes first.
		at := slices.IndexFunc(call.Args, func(v value.Value) bool { return ll.Space(ll.TypeOf(v)) == addrspace.Generic })
		axes, maps := int(name[len(name)-2]-'0'), in.Each(call.Args[at])
		for _, m := range maps {
			use := uses[m.Object]
			if i, found := slices.BinarySearch(use.axes, axes); !found {
				use.axes = slices.Insert(use.axes, i, axes)
			}
			if at > 0 && len(maps) == 1 { // a choice of maps may go with a choice of boxes
				for _, box := range in.Each(call.Args[0]) {
					use.addBox(box)
				}
			}
			uses[m.Object] = use
		}
	})
	return uses
}

func (u *mapUse) addBox(box origin.Origin) {
	if array, ok := box.Object.(*llir.Global); ok && array.Align != 0 {
		if past := int(box.Past(min(int64(array.Align), ll.BoxAlign))); past != 0 {
			u.boxAlign = min(cmp.Or(u.boxAlign, ll.BoxAlign), past&-past)
		}
	}
}
