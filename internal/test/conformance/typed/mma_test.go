package typed

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The matrices hold small whole numbers, so that every sum is exact in any order.

var (
	s8  = format{"s8", 8, func(b uint64) float64 { return float64(int8(b)) }, func(x float64) uint64 { return uint64(uint8(int8(x))) }}
	u8  = format{"u8", 8, func(b uint64) float64 { return float64(uint8(b)) }, func(x float64) uint64 { return uint64(uint8(int(x))) }}
	s32 = format{"s32", 32, func(b uint64) float64 { return float64(int32(b)) }, func(x float64) uint64 { return uint64(uint32(int32(x))) }}
)

// hostMatrix is a matrix with its bytes in a given order.
type hostMatrix struct {
	format
	rows, columns int
	major         kernel.Major
	bytes         []byte
}

func newHostMatrix(f format, rows, columns int, major kernel.Major, seed uint64) hostMatrix {
	m, r := hostMatrix{f, rows, columns, major, nil}, rand.New(rand.NewPCG(seed, 1))
	for range rows * columns {
		for bits, i := f.encode(float64(r.IntN(7)-3)), 0; i < f.bits; i += 8 {
			m.bytes = append(m.bytes, byte(bits>>i))
		}
	}
	return m
}

func (m hostMatrix) at(row, column int) float64 {
	i, bits := row*m.columns+column, uint64(0)
	if m.major == kernel.ColumnMajor {
		i = column*m.rows + row
	}
	for j, b := range m.bytes[i*m.bits/8:][:m.bits/8] {
		bits |= uint64(b) << (8 * j)
	}
	return m.value(bits)
}

// checkProduct compares d with a*b + c, where c may have no bytes.
func checkProduct(t *testing.T, name string, a, b, c, d hostMatrix) {
	t.Helper()
	for i := range d.rows * d.columns {
		row, column, want := i/d.columns, i%d.columns, 0.0
		for j := range a.columns {
			want += a.at(row, j) * b.at(j, column)
		}
		if c.bytes != nil {
			want += c.at(row, column)
		}
		if got := d.at(row, column); got != want {
			t.Errorf("%s: row %d, column %d is %v, want %v", name, row, column, got, want)
			return
		}
	}
}

type bytesArgs struct {
	A, B kernel.In[kernel.U8]
	C    kernel.Global[kernel.U8]
}

// staged copies n bytes to shared memory with a swizzle.
func staged[V kernel.Value](k *kernel.Builder, from kernel.In[kernel.U8], n int, s target.Swizzle) kernel.Shared[V] {
	tile := kernel.NewShared[kernel.U8](k, "tile", n, ir.Align(1024))
	for i := range kernel.RangeStep(k, k.ThreadX(), k.I32(int32(n)), k.BlockDimX()) {
		kernel.Swizzled(k, tile.At(i), s).Store(k.I32(0), from.Load(i))
	}
	k.Barrier()
	return kernel.Bitcast[kernel.Shared[V]](tile)
}

// productTest adds a kernel to a module, and returns its check.
type productTest func(m *ir.Module) func(t *testing.T, g *gputest.GPU)

// warpProducts multiplies 16 by 2K and 2K by 16, in each order from each kind of memory.
func warpProducts[A, B kernel.MatrixElement, C kernel.SumElement](fa, fb, fc format) (tests []productTest) {
	depth := 256 / fa.bits
	for variant := range 4 {
		major, shared := kernel.Major(variant%2), variant >= 2
		a, b, c := newHostMatrix(fa, 16, 2*depth, major, 1), newHostMatrix(fb, 2*depth, 16, major, 2), newHostMatrix(fc, 16, 16, major, 3)
		body := func(k *kernel.Builder, p bytesArgs) {
			layout := func(m hostMatrix, s target.Swizzle) kernel.Layout {
				return kernel.Layout{Major: major, Stride: k.I32(int32([]int{m.columns, m.rows}[major])), Swizzle: s}
			}
			place := func(m hostMatrix, row, column int) kernel.I32 {
				return k.I32(int32([]int{row*m.columns + column, column*m.rows + row}[major]))
			}
			loadA := func(j int) kernel.FragmentA[A] {
				return kernel.LoadA(k, kernel.Bitcast[kernel.In[A]](p.A).At(place(a, 0, j)), layout(a, 0))
			}
			loadB := func(j, column int) kernel.FragmentB[B] { // 8 columns of bytes are not aligned in a row
				return kernel.LoadB(k, kernel.Bitcast[kernel.In[B]](p.B).At(place(b, j, column)), layout(b, 0))
			}
			if shared {
				left, right := staged[A](k, p.A, len(a.bytes), target.Swizzle64), staged[B](k, p.B, len(b.bytes), target.NoSwizzle)
				loadA = func(j int) kernel.FragmentA[A] {
					return kernel.LoadA(k, left.At(place(a, 0, j)), layout(a, target.Swizzle64))
				}
				loadB = func(j, column int) kernel.FragmentB[B] {
					return kernel.LoadB(k, right.At(place(b, j, column)), layout(b, 0))
				}
			}
			for column := 0; column < 16; column += 8 {
				out := kernel.Bitcast[kernel.Global[C]](p.C).At(place(c, 0, column))
				sum := kernel.LoadC(k, out, layout(c, 0))
				for j := 0; j < 2*depth; j += depth {
					sum = kernel.MMA(k, loadA(j), loadB(j, column), sum)
				}
				kernel.StoreC(k, out, layout(c, 0), sum)
			}
		}
		tests = append(tests, func(m *ir.Module) func(*testing.T, *gputest.GPU) {
			name := kernel.Define(m, fmt.Sprint(fa.name, "_", fb.name, "_", fc.name, "_", variant), body).Name()
			return func(t *testing.T, g *gputest.GPU) {
				out, d := gputest.Upload(g, c.bytes), c
				g.Launch(name, gputest.Shape(1, 32), gputest.Upload(g, a.bytes), gputest.Upload(g, b.bytes), out)
				d.bytes = gputest.Download(g, out)
				checkProduct(t, name, a, b, c, d)
			}
		})
	}
	return tests
}

func runProducts(t *testing.T, n need, groups ...[]productTest) {
	t.Helper()
	m := ir.NewModule()
	var checks []func(*testing.T, *gputest.GPU)
	for _, group := range groups {
		for _, test := range group {
			checks = append(checks, test(m))
		}
	}
	run(t, n, m, func(t *testing.T, g *gputest.GPU) {
		for _, check := range checks {
			check(t, g)
		}
	})
}

func TestMMA(t *testing.T) {
	t.Parallel()
	runProducts(t, from(target.SM80, 70, "mma.m16n8k16", "mma.m16n8k8", "mma.m16n8k32"),
		warpProducts[kernel.F16, kernel.F16, kernel.F32](f16, f16, f32), warpProducts[kernel.F16, kernel.F16, kernel.F16](f16, f16, f16),
		warpProducts[kernel.BF16, kernel.BF16, kernel.F32](bf16, bf16, f32), warpProducts[kernel.TF32, kernel.TF32, kernel.F32](f32, f32, f32),
		warpProducts[kernel.I8, kernel.I8, kernel.I32](s8, s8, s32), warpProducts[kernel.U8, kernel.I8, kernel.I32](u8, s8, s32)[:1],
		warpProducts[kernel.I8, kernel.U8, kernel.I32](s8, u8, s32)[:1], warpProducts[kernel.U8, kernel.U8, kernel.I32](u8, u8, s32)[:1])
}

func TestMMAOfFloat8(t *testing.T) {
	t.Parallel()
	runProducts(t, from(target.SM89, 87, "e4m3"),
		warpProducts[kernel.E4M3, kernel.E5M2, kernel.F32](e4m3, e5m2, f32), warpProducts[kernel.E5M2, kernel.E4M3, kernel.F16](e5m2, e4m3, f16)[:1])
}

// Matrices read in one order and written in the other are transposed.
func matrixMoves(store func(k *kernel.Builder, tile kernel.Shared[kernel.U16], words []kernel.U32)) (*ir.Module, func(*testing.T, *gputest.GPU)) {
	m := ir.NewModule()
	for _, n := range []int{1, 2, 4} {
		kernel.Define(m, fmt.Sprint("x", n), func(k *kernel.Builder, p bytesArgs) {
			tile := staged[kernel.U16](k, p.A, 512, target.NoSwizzle)
			words := kernel.LoadMatrices(k, tile.At(k.Lane().Mul(k.I32(8))), n, kernel.ColumnMajor)
			k.Barrier()
			store(k, tile, words)
			k.Barrier()
			kernel.Bitcast[kernel.Global[kernel.U32]](p.C).Store4(k.Lane().Mul(k.I32(4)), kernel.Bitcast[kernel.Shared[kernel.U32]](tile).Load4(k.Lane().Mul(k.I32(4))))
		})
	}
	return m, func(t *testing.T, g *gputest.GPU) {
		in := random(512, func(r *rand.Rand) byte { return byte(r.Uint32()) })
		for _, n := range []int{1, 2, 4} {
			out := gputest.Alloc[byte](g, len(in))
			g.Launch(fmt.Sprint("x", n), gputest.Shape(1, 32), gputest.Upload(g, in), nil, out)
			same(t, fmt.Sprint(n, " matrices"), gputest.Download(g, out), func(i int) byte {
				if i/128 >= n {
					return in[i]
				}
				return in[i/128*128+i/2%8*16+i/16%8*2+i%2]
			})
		}
	}
}

func TestLoadMatrices(t *testing.T) {
	t.Parallel()
	m, check := matrixMoves(func(k *kernel.Builder, tile kernel.Shared[kernel.U16], words []kernel.U32) {
		for i, word := range words {
			kernel.Bitcast[kernel.Shared[kernel.U32]](tile).Store(k.Lane().Add(k.I32(int32(32*i))), word)
		}
	})
	run(t, from(target.SM75, 65, "ldmatrix"), m, check)
}

func TestStoreMatrices(t *testing.T) {
	t.Parallel()
	m, check := matrixMoves(func(k *kernel.Builder, tile kernel.Shared[kernel.U16], words []kernel.U32) {
		kernel.StoreMatrices(k, tile.At(k.Lane().Mul(k.I32(8))), words, kernel.RowMajor)
	})
	run(t, from(target.SM90, 78, "stmatrix"), m, check)
}
