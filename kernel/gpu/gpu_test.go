package gpu

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestEveryFileIsEmbedded(t *testing.T) {
	embedded, _ := fs.Glob(files, "*.go")
	present, _ := fs.Glob(os.DirFS("."), "*.go")
	if present = slices.DeleteFunc(present, func(name string) bool { return strings.HasSuffix(name, "_test.go") }); !slices.Equal(embedded, present) {
		t.Errorf("the compiler sees %v, but the package is %v", embedded, present)
	}
}

func TestFMARoundsOnce(t *testing.T) {
	// The product lies halfway between two float32s, and a float64 cannot hold the addend beside it.
	const x, below, above = 1 + 0x1p-12, 1 + 0x1p-11, 1 + 0x1p-11 + 0x1p-23
	if up, down := FMA[float32](x, x, 0x1p-80), FMA[float32](x, x, -0x1p-80); up != above || down != below {
		t.Errorf("got %x and %x", up, down)
	}
}

func TestTheHostIsOneThread(t *testing.T) {
	add := func(x, y int) int { return x + y }
	got := []int{
		int(GlobalX() + GlobalY() + GlobalZ() + Lane()), int(BlockDimY() * GridDimZ()), int(BarrierCount(true)), int(Ballot(true)),
		WarpReduce(5, add), WarpScan(5, add), BlockReduce(5, add), ShuffleXor(5, 1),
	}
	if want := []int{0, 1, 1, 1, 5, 5, 5, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
