package cuda

import (
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
)

// The numbers are those of cuda.h in CUDA 13.0.
func TestKindsOfResult(t *testing.T) {
	for _, c := range []struct {
		what    string
		kind    error
		results []cudriver.Result
	}{
		{"ends the context", device.ErrFault, []cudriver.Result{226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911}},
		{"is an uncorrectable error in a run", device.ErrFault, []cudriver.Result{214, 220}},
		{"is about the code", device.ErrProgram, []cudriver.Result{200, 218, 225, 300}},
	} {
		for _, result := range c.results {
			if got := adviceFor(result).kind; !errors.Is(got, c.kind) {
				t.Errorf("result %d %s, but its kind is %v", int(result), c.what, got)
			}
		}
	}
	if remedy := adviceFor(721).remedy; !strings.Contains(remedy, "tcgen05.dealloc") {
		t.Errorf("the remedy for leaked tensor memory is %q", remedy)
	}
}
