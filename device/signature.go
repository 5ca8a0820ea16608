package device

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// signature is a kernel's parameters, each known to lie within size bytes.
type signature struct {
	params  []param
	size    int
	noAlias bool // some parameter is
}

type param struct {
	index             int
	name              string
	typ               *layout
	offset            int
	pointerAlign      int
	stride            int // of a slice, whose length follows its pointer
	noAlias, readOnly bool
	// A tensor map suits a parameter that holdsTensorMap. Nothing else suits one that
	// wantsTensorMap, whose tensorElement is nil if any will do.
	holdsTensorMap, wantsTensorMap bool
	tensorElement                  *layout
	tensorAxes                     []int
	boxAlign                       int
}

func newSignature(k *nvptx.Kernel, info *driver.Info, ls layouts) (*signature, error) {
	if limit := info.Limits.ParamBytes; k.ParamBytes < 0 || k.ParamBytes > limit {
		return nil, errors.Errorf("its parameters take %d bytes, but %s allows 0 to %d", k.ParamBytes, info.Name, limit)
	}
	s := &signature{params: make([]param, len(k.Params)), size: k.ParamBytes}
	end := 0
	for i := range k.Params {
		from, p := &k.Params[i], &s.params[i]
		*p = param{index: i, name: from.Name, offset: from.Offset}
		var err error
		if p.typ, err = ls.of(&from.Type); err != nil {
			return nil, errors.WithMessagef(err, "%v", p)
		}
		size := p.typ.size
		if p.stride = from.Stride; p.stride != 0 {
			if size += ll.SliceLenSize; !p.typ.pointsTo(p.stride) {
				return nil, errors.Errorf("%v is %s, which cannot have a Stride of %d", p, p.typ.name, p.stride)
			}
		}
		if p.offset < end || !fits(p.offset, size, s.size) {
			return nil, errors.Errorf("%v, of %d bytes at offset %d, does not lie between offset %d and ParamBytes, %d",
				p, size, p.offset, end, s.size)
		}
		end = p.offset + size
		p.holdsTensorMap = from.GridConstant && p.typ.size == ll.TensorMapSize && from.Align >= ll.TensorMapAlign
		p.wantsTensorMap, p.tensorElement = ll.IsTensorMapName(p.typ.name), tensorElement(p.typ)
		p.tensorAxes, p.boxAlign = slices.Clone(from.TensorAxes), from.BoxAlign
		if p.typ.kind == ir.PointerKind { // on a struct, these would not hold for the pointers in it
			p.pointerAlign, p.noAlias, p.readOnly = from.PointerAlign, from.NoAlias, from.ReadOnly
			s.noAlias = s.noAlias || p.noAlias
		}
	}
	return s, nil
}

// String returns "(n i32, x float*)".
func (s *signature) String() string {
	parts := make([]string, len(s.params))
	for i, p := range s.params {
		parts[i] = strings.TrimSpace(p.name + " " + p.typeName())
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

// typeName returns "[]float" for a slice.
func (p *param) typeName() string {
	if p.stride == 0 {
		return p.typ.name
	}
	return p.typ.sliceName(p.stride)
}

// String returns "parameter 1 (n)" for the first.
func (p *param) String() string {
	if p.name == "" {
		return fmt.Sprintf("parameter %d", p.index+1)
	}
	return fmt.Sprintf("parameter %d (%s)", p.index+1, p.name)
}
