package gpu

import (
	"fmt"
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
		WarpExclusiveScan(5, 2, add), int(MatchAny(5)), int(bit(MatchAll(5) && Elect())), int(Redux(ReduceXor, int32(5))),
	}
	if want := []int{0, 1, 1, 1, 5, 5, 5, 5, 2, 1, 1, 5}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheHostCopiesAtOnce(t *testing.T) {
	tile, done := []int32{9, 9, 9, 9, 9, 9, 9}, new(MBarrier)
	done.Init(2)
	CopyAsync(tile, []int32{1, 2, 3}, 2)
	CopyAsyncPadded(tile[2:], []int32{4}, 4)
	var ended []bool
	for range 5 {
		ended = append(ended, done.Test(0))
		done.ArriveAfterCopies()
	}
	if !slices.Equal(tile, []int32{1, 2, 4, 0, 0, 0, 9}) || !slices.Equal(ended, []bool{false, false, true, true, false}) {
		t.Errorf("the tile is %v, and phase 0 has ended in %v", tile, ended)
	}
}

func TestTheHostPanics(t *testing.T) {
	bytes := View[uint8](make([]uint64, 64))
	for _, c := range []struct {
		want string
		call func()
	}{
		{"wrong size [3 bytes past a multiple of 4]", func() { View[float32](bytes[:7]) }},
		{"misaligned address [2 bytes past a multiple of 4]", func() { View[float32](bytes[2:6]) }},
		{"cannot be viewed", func() { View[struct{ p [1]*int }](bytes) }},
		{"cannot be viewed", func() { View[int]([]string{""}) }},
		{"index out of range [3] with length 2", func() { CopyAsync(bytes, bytes[:2], 4) }},
		{"out of range", func() { StoreBulk(bytes[:8], bytes[:16]) }},
		{"whole warp", func() { LoadA(bytes, Layout{Stride: 32}) }},
		{"no such block", func() { InBlock(&bytes[0], 1) }},
		{"forever", func() {
			var m MBarrier
			m.Init(1)
			m.Wait(0)
		}},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("got %q, want %q", got, c.want)
				}
			}()
			c.call()
		}()
	}
}
