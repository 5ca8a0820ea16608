package algo

import (
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/library"
)

// Clearing scratch memory costs the host as much as a launch. So each stream has a workspace that starts as zeros, and that
// kernels leave ready for the next launch. It holds what a total needs, and then two boards. These are their 64-bit words.
const (
	totalWords = 16 + totalBlocks
	boardWords = 8 << 10
)

// lacksWorkspace names the device that ends a launch halfway at a fault or a failed check, and then goes on. A workspace
// would be left in any state there. Tests change it.
var lacksWorkspace = "simulator"

// workspace returns the stream's from a word on, if what is needed fits in room. Otherwise it returns so many zeros.
func (c *call) workspace(first, room, needed int) *device.Buffer[uint64] {
	if c.err != nil || needed > room || c.dev.Info().Name == lacksWorkspace {
		return c.zeros(needed)
	}
	const words = totalWords + 2*boardWords
	b, err := library.Device.Workspace(c.dev, c.stream, 8*words)
	c.fail(err)
	return device.View[uint64](b).Slice(first, words)
}
