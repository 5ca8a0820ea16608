package lower

import (
	"maps"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// writeHeader adds the declarations of builtins, the header and the annotations.
func (l *lowering) writeHeader() {
	for _, f := range l.Funcs {
		delete(l.builtins, f.GlobalName) // the user's own definition wins
	}
	for _, name := range slices.Sorted(maps.Keys(l.builtins)) {
		l.Funcs = append(l.Funcs, l.builtins[name])
	}
	ll.SetHeader(l.Lowered.Module)
	for _, k := range l.source.Kernels {
		ll.AddNamed(l.Lowered.Module, ll.AnnotationsName, ll.KernelTuple(l.functions.Get(k.Func), k.Bounds))
	}
	for i, g := range l.source.Globals {
		if mark := l.source.Marks[g]; mark != "" {
			ll.AddNamed(l.Lowered.Module, ll.AnnotationsName, ll.MarkTuple(l.Globals[i], mark))
		}
	}
	if l.KeepEntries {
		l.keepEntries()
	}
	if l.FlushToZero {
		ll.SetFlushesLibdevice(l.Lowered.Module)
	}
}

func (l *lowering) keepEntries() {
	bytes := ll.Pointer(types.I8, addrspace.Generic)
	var kept []constant.Constant
	for _, k := range l.source.Kernels {
		kept = append(kept, &constant.ExprBitCast{From: l.functions.Get(k.Func), To: bytes})
	}
	for _, g := range l.Globals {
		switch space := addrspace.Space(g.AddrSpace); {
		case g.Init == nil || ll.IsLocal(g.Linkage) || ll.KeepsAlive(g) || space == addrspace.Shared:
		case space == addrspace.Generic:
			kept = append(kept, &constant.ExprBitCast{From: g, To: bytes})
		default:
			kept = append(kept, &constant.ExprAddrSpaceCast{From: &constant.ExprBitCast{From: g, To: ll.Pointer(types.I8, space)}, To: bytes})
		}
	}
	const name = "llvm.used"
	if i := slices.IndexFunc(l.Globals, func(g *llir.Global) bool { return g.GlobalName == name }); i >= 0 {
		if own, ok := l.Globals[i].Init.(*constant.Array); ok {
			kept = append(kept, own.Elems...)
		}
		l.Globals = slices.Delete(l.Globals, i, i+1)
	}
	if len(kept) > 0 {
		t := types.NewArray(uint64(len(kept)), bytes)
		l.Globals = append(l.Globals, &llir.Global{
			GlobalIdent: llir.GlobalIdent{GlobalName: name}, ContentType: t, Typ: ll.Pointer(t, addrspace.Generic),
			Linkage: enum.LinkageAppending, Section: "llvm.metadata", Init: &constant.Array{Typ: t, Elems: kept},
		})
	}
}
