package operations

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Neighbour is what a block learns of its cluster.
type Neighbour struct {
	Rank, Size            int32
	Index                 [3]int32
	Read, Counted, Handed int32
}

func read(p *int32) int32 { return *p }

//gonvvm:kernel
//gonvvm:bounds block=32 cluster=4
func Neighbours(out []Neighbour) {
	words, handed := gpu.Shared[[3]int32](), gpu.Shared[gpu.MBarrier]()
	leader, rank := gpu.Elect(), gpu.ClusterRank()
	next := (rank + 1) % gpu.ClusterSize()
	if leader {
		*words = [3]int32{100 + gpu.BlockX()}
		handed.Init(1)
	}
	gpu.ClusterBarrier()
	gpu.AtomicAdd(&gpu.InBlock(words, 0)[1], rank, gpu.ClusterScope)
	n := &out[gpu.BlockX()]
	if leader {
		*gpu.InBlock(&words[2], next) = 10 * gpu.BlockX()
		handed.ArriveInBlock(next, gpu.ClusterScope)
		handed.Wait(0, gpu.ClusterScope)
		*n = Neighbour{rank, gpu.ClusterSize(), [3]int32{gpu.ClusterX(), gpu.ClusterY(), gpu.ClusterZ()}, read(gpu.InBlock(&words[0], next)), 0, words[2]}
	}
	gpu.ClusterArrive()
	gpu.ClusterWait()
	if leader {
		n.Counted = words[1]
	}
}

// Double writes twice its 64 elements of x to y, for each block. The last 32 are those of the cluster's first.
//
//gonvvm:kernel
func Double(x, y []int32, ended *bool) {
	tile, full := gpu.Shared[[64]int32](), gpu.Shared[gpu.MBarrier]()
	first, leader := 64*int(gpu.BlockX()), gpu.ThreadX() == 0
	if leader {
		full.Init(1)
		gpu.FenceAsync()
	}
	gpu.ClusterBarrier()
	if leader {
		full.ArriveExpecting(4 * 64)
		gpu.LoadBulk(tile[:], x[first:first+32], full, gpu.Streaming)
		if gpu.ClusterRank() == 0 {
			gpu.Multicast(tile[32:], x[first+32:first+64], full, 1<<gpu.ClusterSize()-1)
		}
	}
	full.Wait(0)
	for i := gpu.ThreadX(); i < 64; i += gpu.BlockDimX() {
		tile[i] *= 2
	}
	gpu.FenceAsyncShared()
	gpu.ClusterBarrier()
	if leader {
		gpu.StoreBulk(y[first:], tile[:], gpu.EvictLast)
		gpu.CommitBulk()
		gpu.WaitBulkRead(0)
		gpu.WaitBulk(0)
		before := full.Test(0) && !full.Test(1)
		if full.Arrive(); first == 0 {
			*ended = before && full.Test(1)
		}
		full.Invalidate()
	}
}

// Transpose turns each of four matrices of 8 by 8, and the first of them back again.
//
//gonvvm:kernel
//gonvvm:bounds block=32
func Transpose(m *[32][8]uint16) {
	tile, t := gpu.Shared[[32][8]uint16](), gpu.ThreadX()
	tile[t] = m[t]
	gpu.SyncWarp()
	words := gpu.LoadMatrices[[4]uint32](tile[t][:], gpu.ColumnMajor)
	gpu.SyncWarp()
	gpu.StoreMatrices(tile[t][:], words, gpu.RowMajor)
	gpu.SyncWarp()
	word := gpu.LoadMatrices[[1]uint32](tile[t&7][:], gpu.RowMajor)
	gpu.SyncWarp()
	gpu.StoreMatrices(tile[t&7][:], word, gpu.ColumnMajor)
	gpu.SyncWarp()
	m[t] = tile[t]
}
