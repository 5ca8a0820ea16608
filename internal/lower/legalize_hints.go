package lower

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// This file decides which attributes and metadata survive. Those that bear on
// meaning are all known to LLVM 7. The rest are hints: the useful ones that every
// back end knows are kept, in a fixed order, and the others dropped.

var keptFuncAttrs = []enum.FuncAttr{
	enum.FuncAttrAlwaysInline, enum.FuncAttrCold, enum.FuncAttrConvergent, enum.FuncAttrInlineHint,
	enum.FuncAttrNoDuplicate, enum.FuncAttrNoInline, enum.FuncAttrNoReturn, enum.FuncAttrNoUnwind,
	enum.FuncAttrReadNone, enum.FuncAttrReadOnly,
}

func (l *lowering) funcAttrs(list []llir.FuncAttribute) []llir.FuncAttribute {
	if len(list) == 0 {
		return nil
	}
	var kept []llir.FuncAttribute
	for _, a := range keptFuncAttrs {
		overruled := a == enum.FuncAttrAlwaysInline && ll.HasFuncAttr(list, enum.FuncAttrNoInline) ||
			a == enum.FuncAttrReadOnly && ll.HasFuncAttr(list, enum.FuncAttrReadNone) ||
			a == enum.FuncAttrNoReturn && l.avoids(workaround.NoReturnFallThrough)
		if ll.HasFuncAttr(list, a) && !overruled {
			kept = append(kept, a)
		}
	}
	return kept
}

func returnAttrs(list []llir.ReturnAttribute) []llir.ReturnAttribute {
	return slices.DeleteFunc(slices.Clone(list), func(a llir.ReturnAttribute) bool {
		return a != enum.ReturnAttrSignExt && a != enum.ReturnAttrZeroExt
	})
}

// paramAttrs takes the source's type of a parameter, and the one in which it is passed.
func (l *lowering) paramAttrs(t, passed types.Type, list []llir.ParamAttribute) []llir.ParamAttribute {
	var kept []llir.ParamAttribute
	keep := func(attrs ...enum.ParamAttr) {
		for _, a := range attrs {
			if slices.Contains(list, llir.ParamAttribute(a)) {
				kept = append(kept, a)
			}
		}
	}
	if types.IsInt(t) {
		keep(enum.ParamAttrSignExt, enum.ParamAttrZeroExt)
	}
	if !types.IsPointer(t) {
		return kept
	}
	keep(enum.ParamAttrNoAlias, enum.ParamAttrNoCapture)
	info := ll.ParamInfoOf(t, list)
	if l.promises = l.promises || info.NoAlias; info.ReadOnly {
		kept = append(kept, enum.ParamAttrReadOnly)
	}
	if info.ByVal != nil {
		l.hasByVal = true
		kept = append(kept, llir.Byval{Typ: ll.Pointee(passed)})
		info.Align = max(info.Align, ll.LayoutOf(info.ByVal).Align)
	}
	if info.Align > 0 {
		kept = append(kept, llir.Align(info.Align))
	}
	return kept
}

// accessHints returns the attachments of a load or store that are worth keeping.
func accessHints(access ll.Node) (kept llir.Metadata) {
	if len(*ll.HeadOf(access).Metadata) == 0 {
		return nil
	}
	if load, ok := access.(*llir.InstLoad); ok && !load.Volatile && ll.Attachment(access, "invariant.load") != nil {
		kept = append(kept, ll.Attach("invariant.load"))
	}
	if hint := ll.CacheHintOf(access); hint != "" {
		kept = append(kept, ll.CacheHint(hint))
	}
	return kept
}

// loopHints returns the unrolling hints of a back edge. LLVM heeds them only if all
// back edges of a loop share one node.
func (f *function) loopHints(branch llir.Terminator) llir.Metadata {
	loop := ll.Attachment(branch, "llvm.loop")
	if loop == nil {
		return nil
	}
	if f.loops == nil {
		f.loops = map[*metadata.Tuple]llir.Metadata{}
	}
	if _, ok := f.loops[loop]; !ok {
		f.loops[loop] = unrollHints(loop)
	}
	return f.loops[loop]
}

func unrollHints(loop *metadata.Tuple) llir.Metadata {
	kept := ll.NewTuple()
	kept.Distinct, kept.Fields = true, []metadata.Field{kept}
	for _, field := range loop.Fields {
		hint, ok := field.(*metadata.Tuple)
		if !ok || len(hint.Fields) == 0 {
			continue
		}
		name, ok := hint.Fields[0].(*metadata.String)
		if !ok {
			continue
		}
		count, counted := hint.Fields[len(hint.Fields)-1].(*constant.Int)
		switch strings.TrimPrefix(name.Value, "llvm.loop.unroll.") {
		case "disable", "enable", "full", "runtime.disable":
			kept.Fields = append(kept.Fields, ll.NewTuple(name))
		case "count":
			if counted && count.X.Sign() > 0 {
				kept.Fields = append(kept.Fields, ll.NewTuple(name, ll.BigConst(types.I32, count.X)))
			}
		}
	}
	if len(kept.Fields) == 1 {
		return nil
	}
	return llir.Metadata{{Name: "llvm.loop", Node: kept}}
}
