package target

import (
	"cmp"
	"fmt"
	"math"

	"github.com/pkg/errors"
)

// Dim is the extent of a block, grid or cluster. A zero axis counts as 1, so
// Dim{X: 256} is 256 by 1 by 1.
type Dim struct{ X, Y, Z int }

// Full returns d with each zero axis set to 1.
func (d Dim) Full() Dim { return Dim{cmp.Or(d.X, 1), cmp.Or(d.Y, 1), cmp.Or(d.Z, 1)} }

// Count returns X*Y*Z, or math.MaxInt if that overflows.
func (d Dim) Count() int {
	d = d.Full()
	if float64(d.X)*float64(d.Y)*float64(d.Z) >= math.MaxInt {
		return math.MaxInt
	}
	return d.X * d.Y * d.Z
}

// Within reports whether no axis of d is negative or larger than that of limit.
func (d Dim) Within(limit Dim) bool {
	d, limit = d.Full(), limit.Full()
	return min(d.X, d.Y, d.Z) > 0 && d.X <= limit.X && d.Y <= limit.Y && d.Z <= limit.Z
}

// String returns the extent as "16x16x1".
func (d Dim) String() string {
	d = d.Full()
	return fmt.Sprintf("%dx%dx%d", d.X, d.Y, d.Z)
}

// Bounds are a kernel's promises about how it is launched, which let the
// compiler budget registers. A zero field promises nothing.
type Bounds struct {
	_ struct{}

	// MaxBlock bounds the number of threads in a block to MaxBlock.Count().
	MaxBlock Dim
	// Block is the one block shape that the kernel accepts. It excludes MaxBlock.
	Block Dim
	// MinBlocksPerSM asks for few enough registers to hold that many blocks at once.
	MinBlocksPerSM int
	// MaxRegisters bounds the registers of a thread.
	MaxRegisters int
	// Cluster is the shape of a cluster, in blocks (sm_90 and later).
	Cluster Dim
	// MaxClusterBlocks bounds the blocks in a cluster. It excludes Cluster.
	MaxClusterBlocks int
}

// maxClusterBlocks is the largest cluster of any GPU, portable or not.
const maxClusterBlocks = 16

// Check reports bounds that no launch on arch can meet, or that contradict each
// other. With a zero arch it reports only what is wrong on every architecture.
func (b Bounds) Check(arch Arch) error {
	if arch == 0 {
		arch = SM90
	}
	limits := arch.Limits()
	for _, d := range []Dim{b.MaxBlock, b.Block} {
		if !d.Within(limits.MaxBlock) || d.Count() > MaxBlockThreads {
			return errors.Errorf("a block of %v threads is impossible: the limits are %v, and %d threads in all",
				d, limits.MaxBlock, MaxBlockThreads)
		}
	}
	clustered := b.Cluster != Dim{} || b.MaxClusterBlocks != 0
	switch {
	case b.MaxBlock != Dim{} && b.Block != Dim{}:
		return errors.New("a kernel cannot have both a largest block (maxntid) and an exact one (reqntid)")
	case b.Cluster != Dim{} && b.MaxClusterBlocks != 0:
		return errors.New("a kernel cannot have both a cluster shape and a largest cluster")
	case b.MinBlocksPerSM < 0 || b.MinBlocksPerSM > math.MaxInt32:
		return errors.Errorf("%d is not a number of blocks per multiprocessor", b.MinBlocksPerSM)
	case b.MaxRegisters < 0 || b.MaxRegisters > MaxRegisters:
		return errors.Errorf("a thread has 1 to %d registers, not %d", MaxRegisters, b.MaxRegisters)
	case clustered && limits.ClusterBlocks == 0:
		return errors.Errorf("clusters need sm_90, but the target is %v", arch)
	case min(b.Cluster.X, b.Cluster.Y, b.Cluster.Z, b.MaxClusterBlocks) < 0,
		max(b.Cluster.Count(), b.MaxClusterBlocks) > maxClusterBlocks:
		return errors.Errorf("a cluster has 1 to %d blocks", maxClusterBlocks)
	}
	return nil
}
