package matmul

import (
	"math"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Shape is that of a product: A is M by K, B is K by N, and C is M by N.
type Shape struct{ M, N, K int }

// isSkewed reports whether rows are likely to straddle cache lines, which slows their loads.
func (s Shape) isSkewed(size int) bool { return s.K*size%128 != 0 || s.N*size%128 != 0 }

// Variant is how the work is divided.
type Variant struct {
	Groups  int // of 64 rows, in a block's tile
	Columns int // of a block's tile
	Cluster int // blocks that share the right factor
	Parts   int // of K, which a second kernel adds up if there are several
	// Swapped computes the transpose of C, from those of B and A. A tile can have far fewer columns than rows.
	Swapped bool
}

const maxParts = 32

// joinColumns is the width of a tile of the join, whose threads hold all its parts at once.
func joinColumns(parts int) int {
	if parts > 16 {
		return 8
	}
	return 16
}

// sliceBytes is the depth of a stage. Small tiles take deeper slices, since each costs a wait, unless
// their sums are of 8-bit floats and must be short.
func (v Variant) sliceBytes(size int) int {
	if 64*v.Groups+v.Columns <= 192 && size > 1 {
		return 256
	}
	return 128
}

// extents returns those of the result that v computes.
func (v Variant) extents(s Shape) (rows, columns int) {
	if v.Swapped {
		return s.N, s.M
	}
	return s.M, s.N
}

func (v Variant) tiles(s Shape) int {
	rows, columns := v.extents(s)
	cluster := max(v.Cluster, 1)
	return ceilDiv(ceilDiv(rows, 64*v.Groups), cluster) * cluster * ceilDiv(columns, v.Columns)
}

// choose returns the variant that should be fastest for factors of size bytes. arch is zero for the device's own.
// It estimates the time of each from the hardware's rates, and runs nothing.
func choose(s Shape, size int, info device.Info, arch target.Arch, maySwap bool) (best Variant) {
	widths, least := []int{256, 192, 128, 64, 32, 16}, math.Inf(1)
	hopper := arch == target.SM90a || arch == 0 && target.SM90a.RunsOn(info.Chip)
	if size == 1 || !hopper { // there are two sums, or a thread has fewer registers
		widths = widths[2:]
	}
	v := Variant{Swapped: maySwap && s.M <= 32 && s.M < s.N}
	for v.Groups = 2; v.Groups > 0; v.Groups-- {
		for _, v.Columns = range widths {
			for _, v.Cluster = range []int{2, 1} {
				// A cluster pays where loads are slow, and in long runs of wide tiles, where it saves power.
				pays := hopper && (s.isSkewed(size) || v.Columns == 256 && v.tiles(s) > info.Multiprocessors)
				if v.Cluster > 1 && !pays {
					continue
				}
				filling := min(max(info.Multiprocessors/max(v.tiles(s), 1), 1), maxParts) // parts are only of use to fill the device
				for _, v.Parts = range []int{1, filling} {
					if cost := v.cycles(s, size, info.Multiprocessors); cost < least {
						best, least = v, cost
					}
				}
			}
		}
	}
	return best
}

// The rates and costs of one of Hopper's multiprocessors, in cycles.
const (
	tensorRate = 32 * 128 // a tile's elements times the bytes of depth that the tensor cores get through
	sharedRate = 128      // bytes from shared memory
	fetchRate  = 64       // bytes from L2, in rows that are whole cache lines
	skewedRate = 30       // the same in other rows
	storeRate  = 24       // bytes to L2
	sliceCost  = 300      // the least for a slice
	tileCost   = 1200     // to start and end a tile
	joinCost   = 10000    // to launch the second kernel
)

// cycles estimates the time of a product.
func (v Variant) cycles(s Shape, size, multiprocessors int) float64 {
	rows, columns, depth, fetch := float64(64*v.Groups), float64(v.Columns), float64(v.sliceBytes(size)), float64(fetchRate)
	if s.isSkewed(size) {
		fetch = skewedRate
	}
	slice := max(sliceCost, depth*max(rows*columns/tensorRate, float64(v.Groups)*(64+columns)/sharedRate, (rows+columns/float64(v.Cluster))/fetch))
	waves, slices := ceilDiv(v.tiles(s)*v.Parts, multiprocessors), ceilDiv(ceilDiv(s.K*size, v.sliceBytes(size)), v.Parts)
	cost := float64(waves)*(slice*float64(slices)+tileCost) + 2*rows*columns/storeRate
	if v.Parts > 1 {
		cost += joinCost + 2*4*rows*columns/storeRate
	}
	return cost
}

func ceilDiv(x, y int) int { return (x + y - 1) / y }
