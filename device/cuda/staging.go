package cuda

import (
	"cmp"
	"context"
	"runtime"
	"sync"

	"github.com/gonvvm/gonvvm/internal/base/parallel"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
)

// The driver copies ordinary memory through a pinned buffer with one thread, which is several times slower than the
// bus. So a large copy is split among lanes, each with a pinned buffer and a stream.

const (
	leastStaged = 8 << 20
	laneSize    = 2 << 20
	mostLanes   = 8
)

type staging struct {
	sync.Mutex
	lanes []lane
}

type lane struct {
	address uint64
	room    []byte
	stream  cudriver.Stream
}

// stage copies after all earlier work, and waits. Work that is queued later does not hold it up.
func (g *gpu) stage(ctx context.Context, host []byte, address uint64, upload bool) error {
	if err := g.drain(ctx); err != nil {
		return err
	}
	s, lanes := &g.staging, min(max(runtime.GOMAXPROCS(0), 2), mostLanes, (len(host)+laneSize-1)/laneSize)
	s.Lock()
	defer s.Unlock()
	for len(s.lanes) < lanes {
		if err := g.addLane(); err != nil {
			return g.explain("pin memory for a copy", err)
		}
	}
	errs := make([]error, lanes)
	parallel.For(lanes, lanes, func(i int) {
		l := s.lanes[i]
		for at := i * laneSize; at < len(host) && errs[i] == nil; at += lanes * laneSize {
			piece := host[at:min(at+laneSize, len(host))]
			t := cudriver.Transfer{Dst: l.address, Src: address + uint64(at), Size: len(piece)}
			if upload {
				copy(l.room, piece)
				t.Dst, t.Src = t.Src, t.Dst
			}
			if errs[i] = cmp.Or(g.ctx.Queue(t, l.stream), g.ctx.SynchronizeStream(l.stream)); !upload && errs[i] == nil {
				copy(piece, l.room)
			}
		}
	})
	return g.explain("copy between the host and the GPU", cmp.Or(errs...))
}

func (g *gpu) addLane() (err error) {
	var l lane
	if l.address, l.room, err = g.ctx.AllocPinned(laneSize); err != nil {
		return err
	}
	if l.stream, err = g.ctx.NewStream(cudriver.NonBlocking); err != nil {
		return cmp.Or(err, g.ctx.Free(l.address))
	}
	g.staging.lanes = append(g.staging.lanes, l)
	return nil
}

func (g *gpu) closeLanes() (err error) {
	for _, l := range g.staging.lanes {
		err = cmp.Or(err, g.ctx.DestroyStream(l.stream), g.ctx.Free(l.address))
	}
	return err
}
