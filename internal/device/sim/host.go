package sim

import (
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
)

// Func is a Go function that stands for a call. Package device/sim documents it.
type Func func(t *Thread, results, args []uint64) error

// Thread is the thread that calls a Func. It is valid during the call.
type Thread struct {
	Block, Index Index
	warp         *warp
	lane         int
	read, write  *access
}

// Read fills p from device memory, with the checks of a load.
func (t *Thread) Read(p []byte, address uint64) {
	if len(p) > 0 {
		copy(p, t.warp.read(t.read.sized(uint64(len(p))), t.lane, address))
	}
}

// Write is the opposite of Read.
func (t *Thread) Write(address uint64, p []byte) {
	if len(p) > 0 {
		copy(t.warp.write(t.write.sized(uint64(len(p))), t.lane, address), p)
	}
}

func (c *compiler) hostCall(call *call, f Func) []reg {
	c.fn.hostCalls = true
	widths := c.widths(call.result)
	read, write := c.newAccess(plainRead, addrspace.Generic, 0, 1), c.newAccess(plainWrite, addrspace.Generic, 0, 1)
	return c.inTurn(len(widths), call.flatArgs(), func(w *warp, lane int, out, in []uint64) {
		clear(out)
		t := &Thread{w.block.index, indexIn(w.launch.Block, w.index*warpSize+lane), w, lane, read, write}
		if err := f(t, slices.Clip(out), in); err != nil {
			fault := w.fault(lane, ruleHost, "", "calls the Go function for %q, which fails: %v", call.full, err)
			fault.Cause = err
			panic(fault)
		}
		for i, width := range widths {
			out[i] &= ones(width)
		}
	})
}
