package device

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// TensorMap describes a tensor in a buffer to the tensor memory accelerator (TMA) of
// sm_90 and later. It is an argument for a grid-constant parameter of 128 bytes that
// is aligned to 64. It owns nothing, and can be used for as long as its buffer.
type TensorMap struct {
	r       region // the part of the buffer that the tensor spans
	encoded driver.TensorMap
	axes    int
	swizzle target.Swizzle
}

var elementKinds = map[class]driver.ElementKind{
	signedClass: driver.Signed, unsignedClass: driver.Unsigned, floatClass: driver.Float, bfloatClass: driver.BFloat,
}

// NewTensorMap describes the tensor that starts at the first element of buf. T is an
// integer, a float or a type of package minifloat.
func NewTensorMap[T any](buf *Buffer[T], spec TensorSpec) (*TensorMap, error) {
	m, err := newTensorMap(buf.region(), spec)
	return m, errors.WithMessage(err, "tensor map")
}

func newTensorMap(r *region, spec TensorSpec) (m *TensorMap, err error) {
	err = r.with(func(impl driver.Device) error {
		info, elem := &r.owner.dev.info, driver.Element{Kind: elementKinds[r.elem.class], Size: r.elem.size}
		switch {
		case !info.Arch.Has(target.SM90):
			return driver.Errorf(ErrArch, "it needs sm_90, but %s is %v; pass the buffer itself, and copy with loads", info.Name, info.Arch)
		case elem.Kind == 0:
			return driver.Errorf(ErrArgument, "its elements cannot be %v; use a buffer of integers or floats, with an axis for their members", r.elem.goType)
		case r.address%tensorUnit != 0:
			return driver.Errorf(ErrArgument, "the tensor must start at a multiple of %d bytes, and this is %d past one; "+
				"start the view at another element", tensorUnit, r.address%tensorUnit)
		}
		span, err := spec.complete(elem, r.n, info.Limits.SharedPerBlock)
		if err != nil {
			return driver.Errorf(ErrArgument, "%w", err)
		}
		encoded, err := impl.EncodeTensorMap(&driver.Tensor{Address: r.address, Element: elem, TensorSpec: driver.TensorSpec{
			Shape: spec.Shape, Strides: spec.Strides, Box: spec.Box, Swizzle: spec.Swizzle,
			ElementStrides: spec.ElementStrides, L2Promotion: spec.L2Promotion, FillNaN: spec.FillNaN,
		}})
		if err != nil {
			return err
		}
		m = &TensorMap{*r, encoded, len(spec.Shape), spec.Swizzle}
		m.r.n = span
		return nil
	})
	return m, err
}

// tensorMap packs m as the whole of the current parameter.
func (p *packer) tensorMap(dst []byte, m *TensorMap) *fault {
	var err error
	switch {
	case !p.param.holdsTensorMap:
		err = errors.Errorf("a tensor map needs a grid-constant parameter of %d bytes that is aligned to %d; "+
			"declare it so", ll.TensorMapSize, ll.TensorMapAlign)
	case m == nil || m.r.owner == nil:
		err = errors.New("it is nil or zero; check the error of NewTensorMap")
	default:
		// Whether the kernel stores through the map is not known, so it may overlap what is only read.
		if err = p.hold(&m.r, true); err == nil {
			err = cmp.Or(checkTensorElement(m.r.elem, p.param.tensorElement), checkTensorSign(m.r.elem, p.param.typ), m.checkCopies(p.param))
		}
	}
	if err != nil {
		return &fault{want: p.param.typ, got: reflect.TypeOf(m), why: err}
	}
	copy(dst, m.encoded[:])
	return nil
}

// checkCopies holds m to the copies that use p. Code that is not package kernel's may choose
// among copies by the map's axes, and may allow for a box's place in the swizzle.
func (m *TensorMap) checkCopies(p *param) error {
	for _, axes := range p.tensorAxes {
		if axes != m.axes && (p.wantsTensorMap || !slices.Contains(p.tensorAxes, m.axes)) {
			return errors.Errorf("the map has %d axes, but a copy in the kernel gives %d coordinates; give one for each entry of Shape", m.axes, axes)
		}
	}
	if need := 8 * int(m.swizzle); p.wantsTensorMap && p.boxAlign != 0 && p.boxAlign < need {
		return errors.Errorf("the map's swizzle of %d bytes needs each box at a multiple of %d bytes in shared memory, "+
			"but the kernel has one at an odd multiple of %d; move that box, or use a smaller swizzle", int(m.swizzle), need, p.boxAlign)
	}
	return nil
}

// tensorElement returns the element that package kernel's tensor map l states, or nil.
func tensorElement(l *layout) *layout {
	if !ll.IsTensorMapName(l.name) || len(l.fields) != 1 || l.fields[0].typ.kind != ir.ArrayKind {
		return nil
	}
	return l.fields[0].typ.elem
}

// checkTensorElement is stricter than a pointer's check: a uint16 does not stand for
// a float, because the map's own type decides how the device fills and reduces.
func checkTensorElement(h *hostType, want *layout) error {
	if want == nil || elementMismatch(h, want) == "" && (want.kind != ir.FloatKind || h.class != unsignedClass) {
		return nil
	}
	return errors.Errorf("the map is of %v, but the kernel copies %s; make it from a buffer of %s", h.goType, want.name, want.goName())
}

// checkTensorSign holds a map of integers to the sign that package kernel's type l states.
func checkTensorSign(h *hostType, l *layout) error {
	other, want := ll.UnsignedMap, "unsigned"
	if h.class == unsignedClass {
		other, want = ll.SignedMap, "signed"
	}
	if !ll.IsTensorMapName(l.name) || !strings.Contains(l.name, other) {
		return nil
	}
	return errors.Errorf("the map is of %v, but the kernel copies %s integers, and the map's sign decides a minimum or maximum; "+
		"make the two agree", h.goType, want)
}
