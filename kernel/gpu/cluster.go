package gpu

// A cluster is a group of blocks that run at once and can reach each other's shared memory.
// Its shape comes from the kernel's bounds or from the launch, and is one block otherwise.
// All that is here needs sm_90.

// ClusterRank returns the block's number in its cluster, counting along x first.
//
//gonvvm:intrinsic sreg.cluster.ctarank
func ClusterRank() int32 { return 0 }

// ClusterSize returns the number of blocks in a cluster.
//
//gonvvm:intrinsic sreg.cluster.nctarank
func ClusterSize() int32 { return 1 }

// ClusterX returns the cluster's index in the grid, along x.
//
//gonvvm:intrinsic sreg.clusterid.x
func ClusterX() int32 { return 0 }

// ClusterY returns the cluster's index in the grid, along y.
//
//gonvvm:intrinsic sreg.clusterid.y
func ClusterY() int32 { return 0 }

// ClusterZ returns the cluster's index in the grid, along z.
//
//gonvvm:intrinsic sreg.clusterid.z
func ClusterZ() int32 { return 0 }

// ClusterBarrier waits for every thread of the cluster, and makes their writes visible to each other.
// One is needed before a block uses another's shared memory, and again before that other block ends.
func ClusterBarrier() {
	ClusterArrive()
	ClusterWait()
}

// ClusterArrive is the first half of a [ClusterBarrier]: it does not wait.
//
//gonvvm:intrinsic barrier.cluster.arrive
func ClusterArrive() {}

// ClusterWait is the second half: it waits until every thread has arrived.
//
//gonvvm:intrinsic barrier.cluster.wait
func ClusterWait() {}

// InBlock returns the place that p has in the shared memory of the cluster's block with the
// given rank. p points into this block's shared memory.
func InBlock[T any](p *T, rank int32) *T {
	if rank != 0 { // it is a primitive
		panic("the cluster has no such block")
	}
	return p
}
