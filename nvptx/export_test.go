package nvptx

import (
	"testing"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// PretendGPU makes a GPU and its driver appear until the test ends. Zero means none.
func PretendGPU(t *testing.T, arch target.Arch, newest target.PTX) {
	before := firstDevice
	firstDevice = func() (target.Arch, target.PTX, error) { return arch, newest, nil }
	t.Cleanup(func() { firstDevice = before })
}
