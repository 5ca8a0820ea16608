package tile

import "github.com/gonvvm/gonvvm/kernel"

// Float lists the elements that [Convert] takes and gives. For others, use [Map].
type Float interface {
	kernel.Value
	kernel.F32 | kernel.F16 | kernel.BF16 | kernel.E4M3 | kernel.E5M2
}

// Convert returns x as another kind of float, rounded to nearest. 8-bit floats need sm_89.
func Convert[To, From Float](x Reg[From]) Reg[To] {
	wide := Map(x, func(v From) kernel.F32 {
		if narrow, ok := any(v).(interface{ F32() kernel.F32 }); ok {
			return narrow.F32()
		}
		return any(v).(kernel.F32)
	})
	var to any
	switch any(*new(To)).(type) {
	case kernel.F16:
		to = packed[kernel.F16x2](wide, kernel.F32.F16)
	case kernel.BF16:
		to = packed[kernel.BF16x2](wide, kernel.F32.BF16)
	case kernel.E4M3:
		to = Map(wide, kernel.ToFloat8[kernel.E4M3])
	case kernel.E5M2:
		to = Map(wide, kernel.ToFloat8[kernel.E5M2])
	default:
		to = wide
	}
	return to.(Reg[To])
}

// packed also rounds neighbours together, in one instruction. The compiler drops whichever form is not used.
func packed[P interface {
	kernel.Value
	kernel.F16x2 | kernel.BF16x2
}, V kernel.Value](x Reg[kernel.F32], round func(kernel.F32) V,
) Reg[V] {
	y := Map(x, round)
	for i := 0; x.columns > 1 && i < len(x.values); i += 2 {
		y.pairs = append(y.pairs, kernel.Bitcast[kernel.U32](kernel.PackF32[P](x.values[i], x.values[i+1])))
	}
	return y
}

// matrices returns the thread's part of 16 rows by 16 columns of 16-bit elements, as mma, wgmma and stmatrix take it.
func (x Reg[V]) matrices(band, left int) (words [4]kernel.U32) {
	_, columns := x.held()
	for i := range words {
		r, c := 2*band+i%2, left/4+i/2*2
		words[i] = x.pair((r*columns + c) / 2)
	}
	return words
}

// pair returns the thread's values 2i and 2i+1, which have 16 bits each.
func (x Reg[V]) pair(i int) kernel.U32 {
	if x.pairs != nil {
		return x.pairs[i]
	}
	return kernel.Bitcast[kernel.U32](kernel.Vec2[V]{X: x.values[2*i], Y: x.values[2*i+1]})
}
