package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check/origin"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// hideLanes freezes each value that the optimiser could turn into a lane of a wider one.
func (l *lowering) hideLanes() {
	if !l.Hide.Lanes {
		return
	}
	for _, out := range l.Funcs {
		users, escaped := slices.Collect(ll.Body(out)), origin.EscapedAllocas(out)
		frozen := map[value.Value]value.Value{}
		for _, b := range out.Blocks {
			f, insts := l.editor(out, b), b.Insts
			b.Insts = nil
			for _, inst := range insts {
				if b.Insts = append(b.Insts, inst); mayUnpack(inst, escaped) {
					f.at = l.sources[inst]
					frozen[ll.Result(inst)] = f.freeze(ll.Result(inst))
				}
			}
		}
		for _, n := range users {
			for _, operand := range ll.Operands(nil, n) {
				if x := frozen[*operand]; x != nil {
					*operand = x
				}
			}
		}
	}
}

// mayUnpack is true of a load, since it becomes a bitcast if a store of another type is forwarded to it.
// A plain variable, such as the counter of a loop, has no such store.
func mayUnpack(inst llir.Instruction, escaped map[value.Value]bool) bool {
	switch inst := inst.(type) {
	case *llir.InstLoad:
		_, isLocal := inst.Src.(*llir.InstAlloca)
		return !ll.IsPointer(inst.ElemType) && (!isLocal || escaped[inst.Src])
	case *llir.InstBitCast:
		return !ll.IsPointer(inst.To) && (types.IsVector(inst.To) || types.IsVector(ll.TypeOf(inst.From)))
	}
	return false
}
