package philox_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/device/algo/philox"
)

// The known answers that the generator's authors publish with Random123.
func TestPublishedVectors(t *testing.T) {
	const ones = math.MaxUint32
	for _, c := range []struct {
		counter, want [4]uint32
		key           [2]uint32
	}{
		{want: [4]uint32{0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
		{[4]uint32{ones, ones, ones, ones}, [4]uint32{0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}, [2]uint32{ones, ones}},
		{[4]uint32{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, [4]uint32{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}, [2]uint32{0xa4093822, 0x299f31d0}},
	} {
		if got := philox.Block(c.counter, c.key); got != c.want {
			t.Errorf("Block(%x, %x) = %x, not %x", c.counter, c.key, got, c.want)
		}
	}
}

func TestASourceCountsBlocks(t *testing.T) {
	source, position := philox.New(2<<32|1, 4<<32|3), uint64(0)
	for _, n := range []uint64{0, 0, 1, 2, 3, 4, 5, 1<<40 + 2, 7} {
		source.Skip(n)
		position += n
		for range 6 {
			block := position / 4
			if got, want := source.Uint32(), philox.Block([4]uint32{uint32(block), uint32(block >> 32), 3, 4}, [2]uint32{1, 2})[position%4]; got != want {
				t.Fatalf("word %d is %x, not %x", position, got, want)
			}
			position++
		}
	}
}

func TestNormalHasItsDistribution(t *testing.T) {
	const n = 100_000
	source, below := philox.New(1, 0), map[float64]float64{-2: 0, -0.5: 0, 0: 0, 1: 0, 3: 0}
	for range n {
		x := source.NormFloat64()
		for limit := range below {
			if x < limit {
				below[limit]++
			}
		}
	}
	for limit, count := range below {
		if p := math.Erfc(-limit/math.Sqrt2) / 2; math.Abs(count-n*p) > 4*math.Sqrt(n*p*(1-p)) {
			t.Errorf("%v of %d are below %v, where %.0f should be", count, n, limit, n*p)
		}
	}
}

func ExampleSource() {
	source := philox.New(0, 0)
	fmt.Printf("%x\n", source.Uint32())
	fmt.Println(rand.New(&source).IntN(6) < 6)
	// Output:
	// 6627e8d5
	// true
}
