package library

import (
	"image/color"
	"math"
	"math/cmplx"
	"time"

	"github.com/gonvvm/gonvvm/minifloat"
)

func colors[C color.Color](l *log, c C) {
	r, g, b, a := c.RGBA()
	l.ints(int(r), int(g), int(b), int(a))
}

func rounded[T minifloat.Float](l *log, x float64) {
	l.ints(int(minifloat.From[T](x)))
	l.float(float64(minifloat.From[T](x).Float32()))
}

//gonvvm:kernel
func Numbers(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, seed int) {
		c := fill(l, make([]uint8, 4), 256)
		y, cb, cr := color.RGBToYCbCr(c[0], c[1], c[2])
		colors(l, color.YCbCr{Y: y, Cb: cb, Cr: cr})
		colors(l, color.RGBA{c[0], c[1], c[2], c[3]})
		colors(l, color.NRGBA{c[0], c[1], c[2], c[3]})
		colors(l, color.CMYK{C: c[0], M: c[1], Y: c[2], K: c[3]})
		colors(l, color.White)
		for _, x := range []float64{math.Ldexp(l.Float64()-0.5, seed%48-24), math.NaN(), math.Inf(-1)} {
			rounded[minifloat.Float16](l, x)
			rounded[minifloat.BFloat16](l, x)
			rounded[minifloat.E4M3](l, x)
			rounded[minifloat.E5M2](l, x)
		}
		l.Shuffle(len(c), func(i, j int) { c[i], c[j] = c[j], c[i] })
		digest(l, c)
		l.float(float64(l.Float32()) + (time.Duration(seed) * time.Millisecond).Seconds())
	})
}

// Inexact notes floats that can differ in their last bits.
//
//gonvvm:kernel
func Inexact(seeds []uint64, out [][Notes]uint64) {
	each(seeds, out, func(l *log, _ int) {
		z := complex(l.NormFloat64(), l.ExpFloat64())
		for _, w := range []complex128{
			complex(cmplx.Abs(z), cmplx.Phase(z)), cmplx.Exp(z), cmplx.Log(z), cmplx.Sqrt(z), cmplx.Pow(z, cmplx.Conj(z)),
			cmplx.Sin(z), cmplx.Tan(z), cmplx.Asin(z), cmplx.Rect(cmplx.Polar(z)),
		} {
			l.float(real(w))
			l.float(imag(w))
		}
	})
}

// Weighted has a 16-bit float in a struct.
type Weighted struct {
	Weight minifloat.BFloat16
	Small  minifloat.E4M3
}

// Weigh takes the host's small floats as they are.
//
//gonvvm:kernel
func Weigh(x []minifloat.Float16, w []Weighted, bias minifloat.Float16) {
	x[0] = minifloat.From[minifloat.Float16](float64(x[0].Float32()*w[0].Weight.Float32() + w[0].Small.Float32() + bias.Float32()))
}
