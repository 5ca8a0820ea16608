package gosrc_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/operations"
	"github.com/gonvvm/gonvvm/kernel/gpu"
	"github.com/gonvvm/gonvvm/minifloat"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const side = operations.Side

// smallNumbers returns a matrix whose products are exact in every format.
func smallNumbers(seed uint64, least int) []int {
	random := rand.New(rand.NewPCG(seed, 0))
	return tabulate(side*side, func(int) int { return least + random.IntN(7) })
}

func converted[T any](list []int, as func(int) T) []T {
	return tabulate(len(list), func(i int) T { return as(list[i]) })
}

func asFloat[T minifloat.Float](x int) T { return minifloat.From[T](float64(x)) }
func asNumber[T gpu.Number](x int) T     { return T(x) }

func checkProduct[A, B, C any](t *testing.T, g *gputest.GPU, name string, depth int, asA func(int) A, asB func(int) B, asC func(int) C) {
	a, b, c := smallNumbers(1, -3), smallNumbers(2, 0), smallNumbers(3, 1000)
	for _, major := range [][3]gpu.Major{{0, 1, 0}, {1, 0, 1}} {
		at := func(matrix, row, column int) int {
			if major[matrix] == gpu.ColumnMajor {
				return column*side + row
			}
			return row*side + column
		}
		want := slices.Clone(c)
		for i := range 16 * 8 * depth {
			row, column, k := i%16, i/16%8, i/128
			want[at(2, row, column)] += a[at(0, row, k)] * b[at(1, k, column)]
		}
		for _, shared := range []bool{false, true} {
			sum := gputest.Upload(g, converted(c, asC))
			g.Launch(name, gputest.Shape(1, 32), gputest.Upload(g, converted(a, asA)), gputest.Upload(g, converted(b, asB)), sum, major, shared)
			expect(t, fmt.Sprint(name, major, shared), gputest.Download(g, sum), converted(want, asC))
		}
	}
}

func checkPipeline(t *testing.T, g *gputest.GPU) {
	a, b := smallNumbers(4, -3)[:16*side], smallNumbers(5, -2)
	for _, n := range []int{8 * side, 5*side + 3, 0} {
		var want [16][8]float32
		for i := range 16 * 8 {
			want[i/8][i%8] = 1
			for k := 0; k < side && i%8*side+k < n; k++ {
				want[i/8][i%8] += float32(a[i/8*side+k] * b[i%8*side+k])
			}
		}
		c, brain := gputest.Alloc[[16][8]float32](g, 1), asFloat[minifloat.BFloat16]
		g.Launch("Pipeline", gputest.Shape(1, 32), gputest.Upload(g, converted(a, brain)), gputest.Upload(g, converted(b[:n], brain)), c)
		expect(t, fmt.Sprint("a pipeline with ", n), gputest.Download(g, c)[0], want)
	}
}

func checkMatrices(t *testing.T, g *gputest.GPU) {
	half := asFloat[minifloat.Float16]
	checkProduct(t, g, "ProductF16", 16, half, half, half)
	checkProduct(t, g, "ProductTF32", 8, asNumber[float32], asNumber[float32], asNumber[float32])
	checkProduct(t, g, "ProductBytes", 32, asNumber[int8], asNumber[uint8], asNumber[int32])
	checkProduct(t, g, "ProductFloat8", 32, asFloat[minifloat.E4M3], asFloat[minifloat.E5M2], asNumber[float32])
	checkPipeline(t, g)
}

func TestOperationsOnMatrices(t *testing.T) {
	runOperations(t, operationsIn("matrices.go", gosrc.Options{}), "llc-22", target.SM89, 84, checkMatrices)
	checkMatrices(t, gputest.Simulate(t, operationsIn("matrices.go", gosrc.Options{NoChecks: true})))
}

func TestOperationsOfClusters(t *testing.T) {
	x := tabulate(4*64, func(i int) int32 { return int32(i) })
	runOperations(t, operationsIn("clusters.go", gosrc.Options{}), "libnvvm-13.0", target.SM90, 80, func(t *testing.T, g *gputest.GPU) {
		neighbours := gputest.Alloc[operations.Neighbour](g, 8)
		g.Launch("Neighbours", gputest.Shape(8, 32), neighbours)
		expect(t, "neighbours", gputest.Download(g, neighbours), tabulate(8, func(i int) operations.Neighbour {
			rank, first := int32(i%4), int32(i&^3)
			n := operations.Neighbour{Rank: rank, Size: 4, Index: [3]int32{first / 4}, Read: 100 + first + (rank+1)%4, Handed: 10 * (first + (rank+3)%4)}
			if rank == 0 {
				n.Counted = 32 * (1 + 2 + 3)
			}
			return n
		}))

		y, ended, config := gputest.Alloc[int32](g, len(x)), gputest.Alloc[bool](g, 1), gputest.Shape(4, 32)
		config.Cluster = device.Dim{X: 2}
		g.Launch("Double", config, gputest.Upload(g, x), y, ended)
		expect(t, "doubled", gputest.Download(g, y), tabulate(len(x), func(i int) int32 { return 2 * x[i&^(i&32*2)] }))
		expect(t, "the phases", gputest.Download(g, ended), []bool{true})

		m := gputest.Upload(g, tabulate(256, asNumber[uint16]))
		g.Launch("Transpose", gputest.Shape(1, 32), m)
		expect(t, "transposed", gputest.Download(g, m), tabulate(256, func(i int) uint16 {
			if i < 64 {
				return uint16(i)
			}
			return uint16(i&^63 + i%8*8 + i/8%8)
		}))
	})

	neighbours, y, ended := make([]operations.Neighbour, 1), make([]int32, 64), false
	operations.Neighbours(neighbours)
	operations.Double(x, y, &ended)
	expect(t, "the host", []any{neighbours[0], y, ended}, []any{operations.Neighbour{Size: 1, Read: 100}, tabulate(64, func(i int) int32 { return 2 * x[i] }), true})
}
