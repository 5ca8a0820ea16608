package device

import (
	"encoding/binary"
	"reflect"
	"slices"
	"sync"
	"unsafe"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/ir"
)

// packer turns the arguments of one launch into the kernel's block of parameters.
type packer struct {
	dev    *Device
	stream *Stream
	block  []byte
	views  []driver.View
	param  *param // the one being packed
	// uses are kept only if aliasing has to be checked.
	uses     []use
	aliasing bool
}

// use is a buffer that a launch is given.
type use struct {
	*region
	param    *param
	readOnly bool
}

// fault is what is wrong with a part of an argument.
type fault struct {
	path string // from the argument to the part, such as ".Weights[2]"
	want *layout
	got  reflect.Type // nil for an untyped nil
	why  error        // nil if the type is simply another
}

var packers = sync.Pool{New: func() any { return new(packer) }}

func newPacker(d *Device, size int) *packer {
	p := packers.Get().(*packer)
	p.dev, p.block = d, slices.Grow(p.block[:0], size)[:size]
	clear(p.block)
	return p
}

func (p *packer) release() {
	clear(p.uses)
	p.dev, p.stream, p.param, p.uses, p.views = nil, nil, nil, p.uses[:0], p.views[:0]
	packers.Put(p)
}

// pack fills the block, which is as long as s needs.
func (p *packer) pack(s *signature, args []any) error {
	if len(args) != len(s.params) {
		return driver.Errorf(ErrArgument, "it takes %d arguments %v, but got %d", len(s.params), s, len(args))
	}
	p.aliasing = s.noAlias
	for i, arg := range args {
		p.param = &s.params[i]
		dst := p.block[p.param.offset:]
		if putWord(dst, p.param.typ, arg) {
			continue
		}
		if f := p.argument(dst, arg); f != nil {
			return f.explain(p.param)
		}
	}
	return p.checkAliasing()
}

// argument uses reflection only for aggregates and for scalars of named types.
func (p *packer) argument(dst []byte, arg any) *fault {
	l := p.param.typ
	if m, ok := arg.(*TensorMap); ok {
		return p.tensorMap(dst, m)
	}
	if p.param.wantsTensorMap {
		return &fault{want: l, got: reflect.TypeOf(arg)}
	}
	if b, ok := arg.(anyBuffer); ok && l.holdsPointer() {
		if p.param.stride != 0 {
			return p.slice(dst, l, p.param.stride, b, p.param.pointerAlign)
		}
		return p.buffer(dst, l, b, p.param.pointerAlign)
	}
	if s, ok := scalarOf(arg); ok {
		return putScalar(dst, l, s, reflect.TypeOf(arg))
	}
	if arg == nil {
		if l.holdsPointer() {
			return nil
		}
		return &fault{want: l}
	}
	copied := reflect.New(reflect.TypeOf(arg))
	copied.Elem().Set(reflect.ValueOf(arg))
	return p.value(dst, l, hostTypeOf(reflect.TypeOf(arg)), copied.UnsafePointer())
}

// value packs the Go value of type h at src, member by member.
func (p *packer) value(dst []byte, l *layout, h *hostType, src unsafe.Pointer) *fault {
	switch {
	case l.kind == ir.ArrayKind && l.elem.bare && h.size == l.size:
		return p.asItLies(dst, l, h, src)
	case boolClass <= h.class && h.class <= floatClass:
		return putScalar(dst, l, scalarAt(h, src), h.goType)
	case h.class == bufferClass && l.kind == ir.PointerKind:
		return p.buffer(dst, l, bufferAt(h, src), 0)
	case h.class == bufferClass && l.stride != 0:
		return p.sliceField(dst, l, bufferAt(h, src))
	case isWideInt(h, l):
		copy(dst, unsafe.Slice((*byte)(src), h.size))
		return nil
	case h.goType.Kind() == reflect.Slice && (l.kind == ir.PointerKind || l.stride != 0):
		return &fault{want: l, got: h.goType, why: errors.New("a kernel cannot reach Go memory; use device.Upload")}
	case !h.isAggregate() || !l.isAggregate() || h.n != l.n || l.stride != 0:
		return &fault{want: l, got: h.goType}
	}
	for i := range l.n {
		hostMember, hostOffset := h.member(i)
		member, offset := l.member(i)
		if f := p.value(dst[offset:], member, hostMember, unsafe.Add(src, hostOffset)); f != nil {
			f.path = h.selector(i) + f.path
			return f
		}
	}
	return nil
}

func bufferAt(h *hostType, src unsafe.Pointer) anyBuffer {
	return reflect.NewAt(h.goType, src).Elem().Interface().(anyBuffer)
}

// asItLies packs a Go value in its own layout, for a parameter of which only the size is known.
func (p *packer) asItLies(dst []byte, l *layout, h *hostType, src unsafe.Pointer) *fault {
	switch {
	case h.foreign == nil:
		copy(dst, unsafe.Slice((*byte)(src), h.size))
	case h.class == bufferClass:
		return p.buffer(dst, &layout{name: l.name}, bufferAt(h, src), 0)
	case !h.isAggregate():
		return &fault{want: l, got: h.goType}
	default:
		for i := range h.n {
			member, offset := h.member(i)
			if f := p.asItLies(dst[offset:], l, member, unsafe.Add(src, offset)); f != nil {
				f.path = h.selector(i) + f.path
				return f
			}
		}
	}
	return nil
}

func putScalar(dst []byte, l *layout, s scalar, t reflect.Type) *fault {
	if l.bare && l.name[0] == 'b' && l.size > 1 && (s.class == floatClass || s.class == bfloatClass) {
		l = &layout{kind: ir.FloatKind, name: map[bool]string{false: l.name, true: "bfloat"}[s.class == bfloatClass], size: l.size}
	}
	switch ok, why := s.put(dst, l); {
	case ok:
		return nil
	case why == "":
		return &fault{want: l, got: t}
	default:
		return &fault{want: l, got: t, why: errors.New(why)}
	}
}

// buffer packs the address of b. As everywhere, dst runs to the end of the block.
func (p *packer) buffer(dst []byte, l *layout, b anyBuffer, align int) *fault {
	r := b.region()
	err := p.hold(r, p.param.readOnly)
	if err == nil {
		err = checkPointee(r, l, align)
	}
	if err != nil {
		return &fault{want: l, got: reflect.TypeOf(b), why: err}
	}
	binary.LittleEndian.PutUint64(dst, uint64(r.address))
	if r.isView {
		p.views = append(p.views, driver.View{Offset: len(p.block) - len(dst), Size: r.size()})
	}
	return nil
}

// sliceField packs b for a slice within an argument. Its capacity is its length.
func (p *packer) sliceField(dst []byte, l *layout, b anyBuffer) *fault {
	if f := p.slice(dst, l.fields[0].typ, l.stride, b, 0); f != nil {
		f.want = l
		return f
	}
	copy(dst[l.fields[2].offset:l.size], dst[l.fields[1].offset:])
	return nil
}

// slice packs the address of b, for the pointer l, and the number of the kernel's elements in it.
func (p *packer) slice(dst []byte, l *layout, stride int, b anyBuffer, align int) *fault {
	r := b.region()
	if r == nil {
		return nil // as in Go, a nil slice is empty
	}
	if f := p.buffer(dst, l, b, align); f != nil {
		return f
	}
	n := r.n
	if r.elem.size != stride {
		if n = r.size() / stride; n*stride != r.size() {
			return &fault{want: l, got: reflect.TypeOf(b), why: errors.Errorf("its %d bytes are not a whole number of elements of %d", r.size(), stride)}
		}
	}
	binary.LittleEndian.PutUint64(dst[l.size:], uint64(n))
	return nil
}

func (p *packer) hold(r *region, readOnly bool) error {
	if r == nil {
		return errors.New("it is nil; if a null pointer is meant, pass an untyped nil or an empty buffer")
	}
	if err := r.check(); err != nil {
		return err
	}
	if !r.owner.liveOn(p.dev) {
		return r.owner.refusal(p.dev)
	}
	if p.aliasing {
		p.uses = append(p.uses, use{r, p.param, readOnly})
	}
	return r.useIn(p.stream, false)
}

// checkPointee checks the type and the address of r against the pointer l.
func checkPointee(r *region, l *layout, align int) error {
	if l.elem != nil {
		align = max(align, l.elem.align)
		if l.suited.Load() != r.elem && r.elem.goType != reflect.TypeFor[driver.Untyped]() {
			if why := elementMismatch(r.elem, l.elem); why != "" && !mayCast(r.elem, l) {
				return errors.New(why)
			}
			l.suited.Store(r.elem)
		}
	}
	if align > 1 && r.n > 0 {
		if past := remainder(uint64(r.address), uint64(align)); past != 0 {
			return errors.Errorf("the kernel assumes an address that is a multiple of %d bytes, and this is %d past one; "+
				"start the view at another element", align, past)
		}
	}
	return nil
}

// remainder spares a division where it can.
func remainder(x, y uint64) uint64 {
	if y&(y-1) == 0 {
		return x & (y - 1)
	}
	return x % y
}

// checkAliasing holds the launch to the promises of NoAlias parameters.
func (p *packer) checkAliasing() error {
	for _, a := range p.uses {
		if !a.param.noAlias {
			continue
		}
		for _, b := range p.uses {
			if a.param != b.param && (!a.readOnly || !b.readOnly) && a.overlaps(b.region) {
				return driver.Errorf(ErrArgument, "%v overlaps %v, but it is declared NoAlias and one of them may be written; "+
					"pass separate memory, or drop that promise from the kernel", a.param, b.param)
			}
		}
	}
	return nil
}

func (f *fault) explain(p *param) error {
	where, want, got := p.String(), f.want.name, "nil"
	if p.stride != 0 {
		want = p.typeName()
	}
	if f.path != "" {
		where += " at " + f.path
	}
	if f.got != nil {
		got = f.got.String()
	}
	if f.why == nil {
		return driver.Errorf(ErrArgument, "%s wants %s (%s), but got %s", where, want, f.want.goName(), got)
	}
	return driver.Errorf(ErrArgument, "%s wants %s, but got %s: %w", where, want, got, f.why)
}
