package sim

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/device/sim"
)

// hostMemory has the allocations that the host shares, and finds the host's writes to the source of a queued copy.
type hostMemory struct {
	mu     sync.Mutex
	blocks map[driver.Address]*hostBlock
}

type hostBlock struct {
	start   driver.Address
	bytes   []byte
	watched []*snapshot
}

// A snapshot has the source of a copy as it was when that was queued.
type snapshot struct {
	offset int
	bytes  []byte // nil once the device has written some of them
}

func (h *hostMemory) add(a driver.Address, bytes []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.blocks[sim.Allocation(a)] = &hostBlock{start: a, bytes: bytes}
}

func (h *hostMemory) remove(a driver.Address) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.blocks, sim.Allocation(a))
}

// isUsedBy reports whether a step has the address of a block.
func (h *hostMemory) isUsedBy(step *driver.Step) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	has := func(a driver.Address) bool { return h.blocks[sim.Allocation(a)] != nil }
	for params := step.Launch.Params; len(params) >= 8; params = params[8:] {
		if has(driver.Address(binary.LittleEndian.Uint64(params))) {
			return true
		}
	}
	return has(step.Transfer.Src) || has(step.Transfer.Dst)
}

// watch returns a function to call once, which gives a byte of the range that the host has written since, or -1.
func (h *hostMemory) watch(a driver.Address, size int) (changed func() int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	b := h.blocks[sim.Allocation(a)]
	if b == nil {
		return func() int { return -1 }
	}
	s := &snapshot{int(a - b.start), peek(b.bytes[a-b.start:][:size])}
	b.watched = append(b.watched, s)
	return func() int {
		h.mu.Lock()
		defer h.mu.Unlock()
		b.watched = slices.DeleteFunc(b.watched, func(other *snapshot) bool { return other == s })
		for i, x := range s.bytes {
			if b.bytes[s.offset+i] != x {
				return s.offset + i
			}
		}
		return -1
	}
}

// peek copies bytes that running work may be writing. That work then discards the copy, so the race is harmless.
//
//go:norace
func peek(bytes []byte) []byte {
	clone := make([]byte, len(bytes))
	for i := range clone { // the race detector sees into copy
		clone[i] = bytes[i]
	}
	return clone
}

// written is told of each range that the device has written.
func (h *hostMemory) written(a driver.Address, size int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if b := h.blocks[sim.Allocation(a)]; b != nil {
		for _, s := range b.watched {
			if from := int(a - b.start); from < s.offset+len(s.bytes) && s.offset < from+size {
				s.bytes = nil
			}
		}
	}
}
