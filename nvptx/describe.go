package nvptx

import (
	"fmt"
	"maps"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
)

// Describe returns what the host sees of m and the modules that are linked with it, as
// [Compile] would. It needs no back end, and the layouts hold on every target. Modules
// that are not well formed, or do not fit together, give [ir.Diagnostics].
func Describe(m *ir.Module, linked ...*ir.Module) (*Interface, error) {
	var j job
	for _, m := range append([]*ir.Module{m}, linked...) {
		u, err := link.NewUnit("another module", m, false)
		if err == nil {
			_, err = friend.WellFormed(u.Module)
		}
		if err != nil {
			return nil, err
		}
		j.units = append(j.units, &unit{Unit: *u})
	}
	if err := j.resolve(); err != nil {
		return nil, err
	}
	return new(describe(j.symbols, j.whole()...)), nil
}

// describer describes each type once, so that the work stays linear however
// often a struct is nested in others. Equal types share their members.
type describer struct {
	checker typecheck.Checker
	known   map[typeUse]Type
}

// typeUse is a type, and whether a pointer leads to it. Pointers are followed
// only once, which ends the walk of a recursive type.
type typeUse struct {
	types.Type
	goType    *ll.GoType
	pointedTo bool
}

func describe(symbols *link.Table, modules ...*check.Facts) Interface {
	d := describer{known: map[typeUse]Type{}}
	var in Interface
	for _, m := range modules {
		for _, k := range m.Kernels {
			if symbols.Replacement(k.Func) == nil {
				in.Kernels = append(in.Kernels, d.kernel(m, k))
			}
		}
		for _, g := range hostVariables(m) {
			if symbols.Replacement(g) == nil {
				in.Variables = append(in.Variables, Variable{Name: g.GlobalName, Type: d.typeOf(g.ContentType, ll.GoTypeIn(g.FuncAttrs), false)})
			}
		}
	}
	return in
}

// describePTX is for want of a module. Each parameter is an array of bytes.
func describePTX(declared *ptx.Module) Interface {
	var in Interface
	for _, name := range slices.Sorted(maps.Keys(declared.Entries)) {
		entry := declared.Entries[name]
		k := Kernel{Name: name, Bounds: entry.Bounds}
		for _, p := range entry.Params {
			t := Type{
				Kind: ir.ArrayKind, Size: p.Size, Align: 1, Len: p.Size, Name: fmt.Sprintf("[%d x i8]", p.Size),
				Elem: &Type{Kind: ir.IntKind, Size: 1, Align: 1, Name: "i8"},
			}
			k.Params, k.ParamBytes = append(k.Params, Param{Type: t, Offset: p.Offset}), p.Offset+p.Size
		}
		in.Kernels = append(in.Kernels, k)
	}
	return in
}

// hostVariables returns the variables that every back end must keep under their names.
func hostVariables(m *check.Facts) []*llir.Global {
	discardable := []enum.Linkage{enum.LinkageAvailableExternally, enum.LinkageLinkOnce, enum.LinkageLinkOnceODR}
	var list []*llir.Global
	for _, g := range m.Globals {
		space := addrspace.Space(g.AddrSpace)
		switch {
		case g.Init == nil, g.GlobalName == "", ll.IsIntrinsicName(g.GlobalName):
		case ll.IsLocal(g.Linkage), slices.Contains(discardable, g.Linkage):
		case m.Marks[g] != "" && m.Marks[g] != "managed": // a texture, surface or sampler
		case space == addrspace.Generic, space == addrspace.Global, space == addrspace.Constant:
			list = append(list, g)
		}
	}
	return list
}

func (d *describer) kernel(m *check.Facts, k *ll.Kernel) Kernel {
	slots, size := d.checker.ParamSlots(k.Func)
	out := Kernel{Name: k.Func.GlobalName, ParamBytes: size, Bounds: k.Bounds, UnboundedStack: m.UnboundedStack(k.Func), Cooperative: m.SyncsGrid(k.Func)}
	views, uses := byteViews(k.Func), mapUses(m, k)
	for i := 0; i < len(slots); i++ {
		slot, src := slots[i], k.Func.Params[i]
		goType := ll.GoTypeIn(src.Attrs)
		p := Param{Name: src.LocalName, Type: d.typeOf(slot.Type, goType, false), Offset: slot.Offset}
		if k.IsGridConstant(src) {
			p.GridConstant, p.Align = true, slot.SlotAlign
			p.TensorAxes, p.BoxAlign = uses[src].axes, uses[src].boxAlign
		}
		if slot.ByVal == nil {
			p.NoAlias, p.ReadOnly, p.PointerAlign = slot.NoAlias, slot.ReadOnly, slot.Align
			p.Stride, _ = ll.SliceStride(src.Attrs)
			if view := views[src]; view != nil && goType == nil {
				p.Type.Elem = d.pointee(view, nil)
			}
		}
		if p.Stride != 0 {
			i++ // its length
			if p.Type.Elem != nil && p.Type.Elem.Size != p.Stride {
				p.Type.Elem = nil // a view of a part of the element
			}
		}
		out.Params = append(out.Params, p)
	}
	return out
}

// byteViews returns, for each i8* parameter that f only ever casts to one pointer
// type, what that type points to. Such a parameter is how "ptr" is held in memory.
func byteViews(f *llir.Func) map[value.Value]types.Type {
	views, open := map[value.Value]types.Type{}, map[value.Value]bool{}
	for _, p := range f.Params {
		if isByte(ll.Pointee(p.Typ)) {
			open[p] = true
		}
	}
	var operands []*value.Value
	for n := range ll.Body(f) {
		if len(open) == 0 {
			break
		}
		var view types.Type
		if cast, ok := n.(*llir.InstBitCast); ok {
			view = ll.Pointee(cast.To)
		}
		operands = ll.Operands(operands[:0], n)
		for _, operand := range operands {
			switch p, _ := ll.Bare(*operand).(*llir.Param); {
			case !open[p]:
			case view != nil && (views[p] == nil || ll.Equal(views[p], view)):
				views[p] = view
			default:
				delete(open, p)
				delete(views, p)
			}
		}
	}
	return views
}

func isByte(t types.Type) bool { return t != nil && ll.Equal(t, types.I8) }

func (d *describer) pointee(t types.Type, goType *ll.GoType) *Type {
	if isByte(t) && goType == nil || d.checker.Sized(t) != nil {
		return nil
	}
	return new(d.typeOf(t, goType, true))
}

func (d *describer) typeOf(t types.Type, goType *ll.GoType, pointedTo bool) Type {
	if known, ok := d.known[typeUse{t, goType, pointedTo}]; ok {
		return known
	}
	layout := d.checker.Of(t)
	out := Type{Size: layout.Size, Align: layout.Align, Name: ll.TypeString(t)}
	if goType != nil {
		out.Signed, out.Unsigned, out.Basic, out.Declared = goType.Signed, goType.Unsigned, goType.Basic, goType.Declared
	}
	switch t := t.(type) {
	case *types.IntType:
		if out.Kind = ir.IntKind; goType != nil && goType.Float != "" {
			out.Kind, out.Name, out.Unsigned = ir.FloatKind, goType.Float, false
		}
	case *types.PointerType:
		if out.Kind = ir.PointerKind; !pointedTo {
			out.Elem = d.pointee(t.ElemType, goType.Member(0))
		}
	case *types.VectorType:
		out.Kind, out.Len, out.Elem = ir.VectorKind, ll.Len(t), new(d.typeOf(t.ElemType, goType.Member(0), pointedTo))
	case *types.ArrayType:
		out.Kind, out.Len, out.Elem = ir.ArrayKind, ll.Len(t), new(d.typeOf(t.ElemType, goType.Member(0), pointedTo))
	case *types.StructType:
		out.Kind = ir.StructKind
		goType := goType
		if goType != nil && ll.StrideInName(out.Name) != 0 { // its element is that of its first field
			goType = &ll.GoType{Members: []*ll.GoType{{Members: goType.Members}}}
		}
		for i, field := range t.Fields {
			f := Field{Name: goType.FieldName(i), Type: d.typeOf(field, goType.Member(i), pointedTo), Offset: layout.Offsets[i]}
			if f.Name != "_" && !ll.IsPadding(field) {
				out.Fields = append(out.Fields, f)
			}
		}
	default:
		out.Kind = ir.FloatKind
	}
	d.known[typeUse{t, goType, pointedTo}] = out
	return out
}
