package sim

import (
	"fmt"
	"slices"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

// takeShape takes a modifier such as m16n8k16.
func (in *ptxOp) takeShape() (m, n, k int) {
	in.require(in.Flag("sync") && in.Flag("aligned") && in.TakeFunc(func(name string) bool {
		_, err := fmt.Sscanf(name, "m%dn%dk%d", &m, &n, &k)
		return err == nil && min(m, n) >= 8 && k >= 4 && max(m, n, k) <= 256
	}) != "")
	return m, n, k
}

// fragmentOperand returns the registers of an operand that holds f.
func (in *ptxOp) fragmentOperand(i int, f *fragment) []reg {
	in.require(f.valid())
	return in.vector(i, f.words, ptx.Type{Name: f.element.Name, Bits: max(f.element.Bits, 32), Lanes: 1})
}

// product compiles d = a*b + c for a warp.
func (in *ptxOp) product(d, a, b, c *fragment) []reg {
	saturates := in.Flag("satfinite")
	in.ignore("rn")
	in.require(d.valid())
	m := in.multiplier(a.element, b.element, d.element, a.length)
	switch {
	case in.Op.Op == "wmma" && a.element.Name == "tf32":
		m.together = 4
	case a.element.Bits == 8: // as f16
		m.together, m.kept = min(m.together, 16), 25
	}
	operands := slices.Concat(in.fragmentOperand(0, a), in.fragmentOperand(1, b), in.fragmentOperand(2, c))
	return in.collective(busy, "", d.words, in.constant(uint64(allLanes)), operands, func(g *group) {
		sum := c.gather(g.in[a.words+b.words:])
		m.addProduct(sum, a.gather(g.in), b.gather(g.in[a.words:]), g.launch.probe)
		d.scatter(g.out, sum, saturates)
	})
}

// mmaOp compiles the dense products.
func (in *ptxOp) mmaOp() []reg {
	m, n, k := in.takeShape()
	t := in.types
	in.require(len(t) == 4 && in.Flag("row") && in.Flag("col"))
	return in.product(sumFragment(t[0], m, n), factorFragment(t[1], m, k, 2), factorFragment(t[2], n, k, 1), sumFragment(t[3], m, n))
}

// wmmaFragment returns the fragment of matrix a, b, c or d. A wide product is done as a tall one, transposed.
func wmmaFragment(matrix string, element ptx.Type, m, n, k int) (f *fragment) {
	switch matrix {
	case "a":
		f = factorFragment(element, m, k, 2)
	case "b":
		f = factorFragment(element, n, k, 1+int(truth(n > m)))
	default:
		f = sumFragment(element, max(m, n), min(m, n))
		f.transposed = n > m
		return f
	}
	if element.Name == "f16" {
		f.words = 8
	}
	return f
}

func (in *ptxOp) wmmaOp() []reg {
	m, n, k := in.takeShape()
	if !in.Flag("mma") {
		return in.moveFragment(m, n, k)
	}
	in.ignore("row", "col")
	t := in.types
	if half, _ := ptx.ParseType("f16"); len(t) == 2 {
		t = []ptx.Type{t[0], half, half, t[1]}
	}
	in.require(len(t) == 4)
	return in.product(wmmaFragment("d", t[0], m, n, k), wmmaFragment("a", t[1], m, n, k), wmmaFragment("b", t[2], m, n, k), wmmaFragment("c", t[3], m, n, k))
}

// moveFragment compiles wmma.load and wmma.store.
func (in *ptxOp) moveFragment(m, n, k int) []reg {
	stores, matrix, layout := in.Take("load", "store") == "store", in.Take("a", "b", "c", "d"), in.Take("row", "col")
	f, size := wmmaFragment(matrix, in.typ(), m, n, k), in.typ().Bits/8
	in.require(matrix != "" && layout != "" && size > 0 && f.valid())
	length := map[string]int{"a": k, "b": k, "c": n, "d": n}[matrix]
	alongLines := layout == "row" != (matrix == "b")
	stride := in.constant(uint64(map[bool]int{true: length, false: f.lines * f.length / length}[alongLines]))
	if last := 1 + int(truth(stores)); len(in.Operands) > last {
		stride = in.operand(last, b32)
	}
	space := in.takeSpace()
	a, operands, results := in.newAccess(plainRead, space, size, size), []reg{in.address(0, space), stride}, f.words
	if stores {
		a.class, operands, results = plainWrite, append(operands, in.fragmentOperand(1, f)...), 0
	}
	return in.collective(busy, "", results, in.constant(uint64(allLanes)), operands, func(g *group) {
		clear(g.out)
		f.each(func(lane, word, shift, index int) {
			major, minor := uint64(index/length), uint64(index%length)
			if !alongLines {
				major, minor = minor, major
			}
			if address := g.in[0][lane] + (major*g.in[1][lane]+minor)*uint64(size); stores {
				(&object{data: g.write(a, lane, address)}).store(0, size, g.in[2+word][lane]>>shift)
			} else {
				g.out[word][lane] |= (&object{data: g.read(a, lane, address)}).load(0, size) << shift
			}
		})
	})
}
