package device

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// layout is a private copy of an nvptx.Type that is known to make sense: every
// member lies within its parent, and there is no cycle.
type layout struct {
	kind             ir.Kind // InvalidKind if no Go type can stand for it
	name             string
	size, align      int
	bits             int     // of an integer
	signed, unsigned bool    // as Go code declared it
	bare             bool    // only PTX has declared it
	n                int     // members of an aggregate
	elem             *layout // nil for a pointer to anything
	fields           []layoutField
	stride           int // of a struct that is a slice, whose first field is its pointer
	// suited is the element type of the last buffer that this pointer accepted.
	suited atomic.Pointer[hostType]
}

type layoutField struct {
	offset int
	typ    *layout
}

// layouts copies each type once, which keeps the work linear however often a struct
// is nested in others. A nil entry is a type that is still being copied.
type layouts map[*nvptx.Type]*layout

func (ls layouts) of(t *nvptx.Type) (*layout, error) {
	l, seen := ls[t]
	if l != nil {
		return l, nil
	}
	if seen {
		return nil, errors.Errorf("%s contains itself", cmp.Or(t.Name, "a type"))
	}
	ls[t] = nil
	l, err := ls.build(t)
	ls[t] = l
	return l, err
}

func (ls layouts) build(t *nvptx.Type) (*layout, error) {
	l := &layout{kind: t.Kind, size: t.Size, align: max(t.Align, 1), signed: t.Signed, unsigned: t.Unsigned}
	l.name = cmp.Or(t.Name, fmt.Sprintf("a type of %d bytes", t.Size))
	var err error
	valid := t.Size >= 0
	switch t.Kind {
	case ir.IntKind:
		l.bare = ptx.IsInteger(t.Name)
		if l.bits, err = strconv.Atoi(strings.TrimPrefix(t.Name, "i")); err != nil {
			l.bits, err = 8*t.Size, nil
		}
		valid = 0 < t.Size && t.Size <= 128 && 0 < l.bits && l.bits <= 8*t.Size
	case ir.FloatKind:
		valid = t.Size == 2 || t.Size == 4 || t.Size == 8
	case ir.PointerKind:
		valid = t.Size == 8
		if e := t.Elem; e != nil && ir.IntKind <= e.Kind && e.Kind <= ir.StructKind {
			l.elem, err = ls.of(e)
		}
	case ir.VectorKind, ir.ArrayKind:
		err = l.addElements(t, ls)
	case ir.StructKind:
		err = l.addFields(t, ls)
		if l.stride = ll.StrideInName(t.Name); err == nil && l.stride != 0 {
			err = l.checkSlice()
		}
	default:
		err = errors.Errorf("%s is not of a Kind that has values", l.name)
	}
	if !valid {
		return nil, errors.Errorf("%s cannot have a Size of %d", l.name, t.Size)
	}
	return l, err
}

func (l *layout) addElements(t *nvptx.Type, ls layouts) (err error) {
	if t.Elem == nil {
		return errors.Errorf("%s has no Elem", l.name)
	}
	if l.elem, err = ls.of(t.Elem); err != nil {
		return err
	}
	l.n = t.Len
	switch e := l.elem; {
	case t.Kind == ir.VectorKind && e.kind == ir.IntKind && e.bits != 8*e.size:
		l.kind = ir.InvalidKind // its lanes are packed bit by bit
	case t.Len < 0 || e.size > 0 && t.Len > t.Size/e.size:
		return errors.Errorf("%d elements do not fit in %s", t.Len, l.name)
	}
	return nil
}

func (l *layout) addFields(t *nvptx.Type, ls layouts) error {
	for i := range t.Fields {
		f := &t.Fields[i]
		typ, err := ls.of(&f.Type)
		if err != nil {
			return err
		}
		if !fits(f.Offset, typ.size, t.Size) {
			return errors.Errorf("field %d lies outside %s", i, l.name)
		}
		l.fields = append(l.fields, layoutField{f.Offset, typ})
	}
	l.n = len(l.fields)
	return nil
}

// checkSlice makes sure that l is a pointer, a length and a capacity, and names it as Go would.
func (l *layout) checkSlice() error {
	const word = ll.SliceLenSize
	if l.n != 3 || l.fields[1].offset != word || l.fields[2].offset != 2*word || l.size != 3*word || !l.fields[0].typ.pointsTo(l.stride) {
		return errors.Errorf("%s is not a pointer to elements of %d bytes, a length and a capacity", l.name, l.stride)
	}
	l.name = l.fields[0].typ.sliceName(l.stride)
	return nil
}

// pointsTo reports whether l is a pointer whose elements can take stride bytes.
func (l *layout) pointsTo(stride int) bool {
	return l.kind == ir.PointerKind && stride > 0 && (l.elem == nil || l.elem.size == stride)
}

// sliceName returns "[]float" for a slice whose pointer is l.
func (l *layout) sliceName(stride int) string {
	if l.elem == nil {
		return fmt.Sprintf("[][%d x i8]", stride)
	}
	return "[]" + l.elem.name
}

// fits reports whether size bytes at offset lie within total bytes.
func fits(offset, size, total int) bool { return offset >= 0 && size <= total && offset <= total-size }

func (l *layout) isSequence() bool  { return l.kind == ir.VectorKind || l.kind == ir.ArrayKind }
func (l *layout) isAggregate() bool { return l.isSequence() || l.kind == ir.StructKind }

// member returns element or field i of an aggregate.
func (l *layout) member(i int) (typ *layout, offset int) {
	if l.isSequence() {
		return l.elem, i * l.elem.size
	}
	return l.fields[i].typ, l.fields[i].offset
}

// goName names the Go values that suit l, for messages.
func (l *layout) goName() string {
	switch {
	case l.kind == ir.IntKind && l.bits == 1:
		return "bool"
	case l.kind == ir.IntKind && l.size > 8:
		return fmt.Sprintf("[%d]uint64", l.size/8)
	case l.kind == ir.IntKind:
		return fmt.Sprintf("int%d or uint%[1]d", 8*l.size)
	case l.isBFloat():
		return "minifloat.BFloat16"
	case l.kind == ir.FloatKind && l.size == 2:
		return "float16.Float16"
	case l.kind == ir.FloatKind:
		return fmt.Sprintf("float%d", 8*l.size)
	case l.kind == ir.PointerKind, l.stride != 0:
		return "a *device.Buffer"
	case ll.IsTensorMapName(l.name):
		return "a *device.TensorMap"
	case l.isSequence():
		return fmt.Sprintf("an array of %d", l.n)
	case l.kind == ir.StructKind:
		return fmt.Sprintf("a struct of %d fields", l.n)
	}
	return "which no Go type matches"
}

func (l *layout) isBFloat() bool { return l.kind == ir.FloatKind && l.name == "bfloat" }

func (l *layout) holdsPointer() bool { return l.kind == ir.PointerKind || l.bare && l.size == 8 }
