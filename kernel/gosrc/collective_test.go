package gosrc_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/operations"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

type scanArgs struct {
	X     kernel.In[kernel.F32]
	Out   kernel.Global[kernel.F32]
	Warps kernel.Bool
}

// typedScans is the twin of operations.ScanFloats.
func typedScans(k *kernel.Builder, p scanArgs) {
	t := k.ThreadY().Mul(k.BlockDimX()).Add(k.ThreadX())
	x, first, add, out := p.X.Load(t), k.F32(0.1), kernel.F32.Add, p.Out.At(t.Mul(k.I32(8)))
	store := func(from int32, values ...kernel.F32) {
		for i, v := range values {
			out.Store(k.I32(from+int32(i)), v)
		}
	}
	scan, total := kernel.BlockScan(k, x, add)
	exclusive, rest := kernel.BlockExclusiveScan(k, x, first, add)
	store(0, scan, total, exclusive, rest, kernel.BlockReduce(k, x, add))
	k.If(p.Warps, func() {
		store(5, kernel.WarpScan(k, x, add), kernel.WarpExclusiveScan(k, x, first, add), kernel.WarpReduce(k, x, add))
	})
}

func TestOperationsScan(t *testing.T) {
	m := operationsIn("scans.go", gosrc.Options{})
	kernel.Define(m, "TypedScans", typedScans)
	runOperations(t, m, "llc-19", target.SM70, 0, func(t *testing.T, g *gputest.GPU) {
		random := rand.New(rand.NewPCG(3, 4))
		for _, block := range []device.Dim{{X: 1, Y: 1}, {X: 7, Y: 1}, {X: 32, Y: 1}, {X: 15, Y: 5}, {X: 64, Y: 8}} {
			n, config := block.X*block.Y, device.Config{Grid: device.Dim{X: 1}, Block: block}
			runs := gputest.Alloc[[4]operations.Run](g, n)
			g.Launch("ScanRuns", config, runs)
			expect(t, "runs", gputest.Download(g, runs), wantedRuns(n))

			x := tabulate(n, func(int) float32 { return float32(random.NormFloat64() * math.Exp(4*random.Float64())) })
			got, want := gputest.Alloc[[8]float32](g, n), gputest.Alloc[float32](g, 8*n)
			g.Launch("ScanFloats", config, gputest.Upload(g, x), got)
			g.Launch("TypedScans", config, gputest.Upload(g, x), want, n%32 == 0)
			expect(t, "the bits", gputest.Download(g, device.View[uint32](got)), gputest.Download(g, device.View[uint32](want)))
		}
	})
	host := make([][4]operations.Run, 1)
	operations.ScanRuns(host)
	expect(t, "the host", host, wantedRuns(1))
}

func wantedRuns(n int) [][4]operations.Run {
	total := operations.Run{First: 1, Last: int32(n), Count: int32(n)}
	before := operations.Run{First: -7, Last: -7, Count: 100}
	return tabulate(n, func(i int) [4]operations.Run {
		upTo, exclusive := operations.Run{First: 1, Last: int32(i + 1), Count: int32(i + 1)}, before
		before = operations.Run{First: -7, Last: upTo.Last, Count: 100 + upTo.Count}
		return [4]operations.Run{upTo, total, exclusive, total}
	})
}

func TestOperationsOfWarpsAndMemory(t *testing.T) {
	runOperations(t, operationsIn("warps.go", gosrc.Options{}), "libnvvm-13.0", target.SM80, 74, func(t *testing.T, g *gputest.GPU) {
		checkVotes(t, g)
		checkCounters(t, g)
		checkBytes(t, g)
		checkFunctions(t, g)
	})
}

func checkVotes(t *testing.T, g *gputest.GPU) {
	random := rand.New(rand.NewPCG(5, 6))
	x, out := tabulate(64, func(int) int32 { return int32(random.Uint32()) }), gputest.Alloc[operations.Votes](g, 64)
	g.Launch("Vote", gputest.Shape(1, 64), gputest.Upload(g, x), out)
	expect(t, "votes", gputest.Download(g, out), tabulate(64, func(i int) operations.Votes {
		v := operations.Votes{
			Below: 1<<(i%32) - 1, Same: [5]bool{false, true, true, i < 32, i%2 == 0},
			Signed: [6]int32{0, math.MaxInt32, math.MinInt32, -1}, Unsigned: [2]uint32{math.MaxUint32},
		}
		for lane, y := range x[i&^31:][:32] {
			s, u, other := v.Signed, v.Unsigned, i&^31+lane
			v.Signed = [6]int32{s[0] + y, min(s[1], y), max(s[2], y), s[3] & (y | 0xff0), s[4] | y&0x1f0f, s[5] ^ y}
			v.Unsigned = [2]uint32{min(u[0], uint32(y)), max(u[1], uint32(y))}
			if operations.KeyOf(int32(other)) == operations.KeyOf(int32(i)) {
				v.Peers |= 1 << lane
			}
			if i%2 == 0 && lane%2 == 0 {
				if v.OfEven += y; other/4 == i/4 {
					v.PeersOfEven |= 1 << lane
				}
			}
		}
		own, first := int32(i), int32(i&^7)
		v.InGroup = [7]int32{first + 3, own - 2*min((own-first)/2, 1), own + 2*min((first+7-own)/2, 1), own ^ 5}
		for j, y := range x[first:][:8] {
			if v.InGroup[4] += y; j == i%8 {
				v.InGroup[5], v.InGroup[6] = v.InGroup[4], 9+v.InGroup[4]-y
			}
		}
		if i >= 32 {
			v.Handed = x[i-32]
		}
		return v
	}))
}

func checkCounters(t *testing.T, g *gputest.GPU) {
	const n = 100 // the halves are 100 and -50, and the bfloats -200 and -100
	want := operations.Counters{Up: n % 7, Down: 11 - n%11, Narrow: n, Sum: 3 * n, Pair: 0xd240_5640, Brain: 0xc2c8_c348}
	var host operations.Counters
	operations.Count(&host, n)
	counters := gputest.Alloc[operations.Counters](g, 1)
	g.Launch("Count", gputest.Shape(2, 32), counters, n)
	expect(t, "the device and the host", append(gputest.Download(g, counters), host), []operations.Counters{want, want})

	words := gputest.Alloc[int32](g, 2)
	g.Launch("Locked", gputest.Shape(9, 1), words.Slice(0, 1), words.Slice(1, 2))
	expect(t, "the lock and the count", gputest.Download(g, words), []int32{0, 9})
}

func checkBytes(t *testing.T, g *gputest.GPU) {
	const n = 40
	random := rand.New(rand.NewPCG(7, 8))
	in := tabulate(4*n+16, func(int) uint8 { return uint8(random.Uint32()) })
	var want []int32
	for i := range n {
		row := [8]int32{1, -2, 3, 4, 0, int32(in[i/2*8+i&7]), int32(in[i/4*16+i&7*2]) + int32(in[i/4*16+i&7*2+1])<<8, int32(3000 + i&7*4)}
		for j := range 4 {
			x, y, z := int32(int8(in[4*i+j])), int32(in[4*i+4+j]), int32(int8(in[4*i+8+j]))
			row[0], row[1], row[2], row[3] = row[0]+x*x, row[1]+x*y, row[2]+y*z, row[3]+y*y
			digit := int(in[4*i+8+j/2] >> (j % 2 * 4) & 15)
			picked := int32(in[4*i+digit%8])
			if digit >= 8 {
				picked = picked / 128 * 255
			}
			row[4] |= picked << (8 * j)
		}
		want = append(want, row[:]...)
	}
	host, out := make([]int32, 8*n), gputest.Alloc[int32](g, 8*n)
	operations.Bytes(in, host)
	g.Launch("Bytes", gputest.Shape(1, 32), gputest.Upload(g, in), out)
	expect(t, "the device and the host", [][]int32{gputest.Download(g, out), host}, [][]int32{want, want})
}

func checkFunctions(t *testing.T, g *gputest.GPU) {
	x := []float32{0.25, 0.5, 1, 1.3, 2.75, 3.5}
	host, out := make([][8]float32, len(x)), gputest.Alloc[[8]float32](g, len(x))
	operations.Functions(x, host)
	g.Launch("Functions", gputest.Shape(1, 32), gputest.Upload(g, x), out)
	for i, got := range gputest.Download(g, out) {
		x := float64(x[i])
		for j, want := range []float64{
			math.Pow(10, x), math.Sin(math.Pi * x), math.Cos(math.Pi * x), (1 + math.Erf(x/math.Sqrt2)) / 2,
			math.Pow(x, 1.5), math.Sqrt(x), 1 / math.Sqrt(x), math.Tanh(x),
		} {
			if most := map[bool]float64{false: 4e-6, true: 1e-3}[j == 7] * max(want, 1); !(max(math.Abs(float64(got[j])-want), math.Abs(float64(host[i][j])-want)) <= most) {
				t.Errorf("function %d of %v is %v, and %v on the host; want %v", j, x, got[j], host[i][j], want)
			}
		}
	}
}
