package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// castClusterPointer changes the pointee on its own. Only LLVM 21 has cluster-shared pointers, so they
// are written as generic ones, and the change of space may be spelt away.
func (f *function) castClusterPointer(inst llir.Instruction) (value.Value, bool) {
	cast := inst.(*llir.InstAddrSpaceCast)
	from, to := ll.TypeOf(cast.From), cast.To
	inCluster := ll.Space(from) == addrspace.ClusterShared || ll.Space(to) == addrspace.ClusterShared
	if !inCluster || !types.IsPointer(to) || ll.Equal(ll.Pointee(from), ll.Pointee(to)) {
		return nil, false
	}
	return f.add(ll.NewCast(ll.AddrSpaceCast, f.pointerTo(ll.Pointee(to), cast.From), to)), true
}
