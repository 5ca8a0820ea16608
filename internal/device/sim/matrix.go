package sim

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/minifloat"
)

// moveMatrices compiles ldmatrix and stmatrix. Each line counts as an access of the lane that points to it.
func (c *compiler) moveMatrices(call *call) []reg {
	if call.parts[3] != "m8n8" {
		return c.refuse(call)
	}
	const side, lineBytes = 8, 16
	count, _ := strconv.Atoi(call.parts[4][1:])
	stores, transposed := call.parts[0] == "stmatrix", call.parts[5] == "trans"
	a, results := c.newAccess(plainRead, addrspace.Shared, lineBytes, lineBytes), count
	if stores {
		a.class, results = plainWrite, 0
	}
	return c.collective(busy, "", results, c.constant(uint64(allLanes)), call.flatArgs(), func(g *group) {
		clear(g.out)
		for line := range side * count {
			access := g.read
			if stores {
				access = g.write
			}
			data := access(a, line, g.in[0][line])
			for i := range side {
				row, column := line%side, i
				if transposed {
					row, column = column, row
				}
				if lane, shift := row*4+column/2, column%2*16; stores {
					binary.LittleEndian.PutUint16(data[2*i:], uint16(g.in[1+line/side][lane]>>shift))
				} else {
					g.out[line/side][lane] |= uint64(binary.LittleEndian.Uint16(data[2*i:])) << shift
				}
			}
		}
	})
}

// A factor is a type of element that the tensor cores multiply.
type factor struct {
	bits  int
	value func(bits uint64) float64
}

func factorNamed(name string) (factor, bool) {
	floats := func(f ll.Format, bits int, kept uint64) factor {
		return factor{bits, func(x uint64) float64 { return valueOf(f, x&kept) }}
	}
	integers := func(bits int, isSigned bool) factor {
		return factor{bits, func(x uint64) float64 { return float64(signed(x, bits+int(truth(!isSigned)))) }}
	}
	f, ok := map[string]factor{
		"f16": floats(floatbits.Half, 16, 0xffff), "bf16": floats(floatbits.BFloat, 16, 0xffff),
		"tf32": floats(floatbits.Single, 32, 0xffffe000), "f64": floats(floatbits.Double, 64, math.MaxUint64),
		"s8": integers(8, true), "u8": integers(8, false), "s4": integers(4, true), "u4": integers(4, false),
		"e4m3": {8, func(x uint64) float64 { return float64(minifloat.E4M3(x).Float32()) }},
		"e5m2": {8, func(x uint64) float64 { return float64(minifloat.E5M2(x).Float32()) }},
	}[name]
	return f, ok
}

// factorsOf reads the end of an mma's name: the factors' types, or the sums' around them or alone.
func factorsOf(types []string) (a, b factor, ok bool) {
	switch {
	case len(types) == 4:
		types = types[1:3]
	case len(types) == 2 && (types[0] == "f16" || types[0] == "f32"):
		types = []string{"f16"}
	case len(types) == 0 || len(types) > 2:
		return a, b, false
	}
	a, okA := factorNamed(types[0])
	b, okB := factorNamed(types[len(types)-1])
	return a, b, okA && okB
}

// mma compiles the dense products of 8 or 16 rows by 8 columns. Floats are summed in double
// precision and rounded once, so their last bit can differ from the hardware's.
func (c *compiler) mma(call *call) []reg {
	var rows, depth int
	if _, err := fmt.Sscanf(call.name, "mma.m%dn8k%d.row.col.", &rows, &depth); err != nil {
		return c.refuse(call)
	}
	saturates := call.parts[4] == "satfinite"
	a, b, ok := factorsOf(call.parts[4+truth(saturates):])
	if !ok || rows == 8 && a.bits == 16 { // which is four products, with a layout of its own
		return c.refuse(call)
	}
	wordBits := max(a.bits, 32)
	perWord, bands := wordBits/a.bits, rows/8
	wordsA, wordsB := rows*depth/perWord/warpSize, 8*depth/perWord/warpSize
	var in []reg
	for i, arg := range call.args {
		if i < wordsA+wordsB {
			arg = c.repack(arg, c.widths(ll.TypeOf(call.operands[i])), []int{wordBits})
		}
		in = append(in, arg...)
	}
	sumType, resultType := ll.Scalar(ll.TypeOf(call.operands[len(call.operands)-1])), ll.Scalar(ll.Member(call.result, 0))
	sum, result := func(x uint64) float64 { return float64(int32(x)) }, func(x float64) uint64 { return uint64(uint32(int64(x))) }
	if ll.IsFloat(sumType) {
		sum = func(x uint64) float64 { return valueOf(ll.FormatOf(sumType), x) }
		result = func(x float64) uint64 { return nearest(ll.FormatOf(resultType), x) }
	} else if saturates {
		result = func(x float64) uint64 { return uint64(uint32(int32(max(math.MinInt32, min(x, math.MaxInt32))))) }
	}
	// unpack returns the lines of a factor: lane 4g+t holds word t of each four in line g of each band.
	unpack := func(f factor, words []row, bands int) []float64 {
		lines := make([]float64, 8*bands*depth)
		for i := range lines {
			line, word := i/depth, i%depth/perWord
			lines[i] = f.value(words[word/4*bands+line/8][line%8*4+word%4] >> (i % perWord * f.bits) & ones(f.bits))
		}
		return lines
	}
	return c.collective(busy, "", 2*bands, c.constant(uint64(allLanes)), slices.Clip(in), func(g *group) {
		left, right := unpack(a, g.in, bands), unpack(b, g.in[wordsA:], 1)
		for i := range g.out {
			for lane := range warpSize {
				total, row, column := sum(g.in[wordsA+wordsB+i][lane]), lane/4+i/2*8, lane%4*2+i%2
				for k, x := range left[row*depth:][:depth] {
					total = math.FMA(x, right[column*depth+k], total)
				}
				g.out[i][lane] = result(total)
			}
		}
	})
}
