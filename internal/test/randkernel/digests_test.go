package randkernel_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/test/randkernel"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

var (
	first = flag.Uint64("first", 0, "the first seed")
	count = flag.Uint64("kernels", 0, "how many kernels to try, in place of the test's own number")
)

const (
	digestsFile = "testdata/hopper.txt"
	// recorded is the number of kernels in that file.
	recorded = 2000
	// batchSize is the number of kernels in a module.
	batchSize = 10
)

// A batch is a module with the kernels of some seeds.
type batch struct {
	module  *ir.Module
	kernels []*randkernel.Kernel
}

func newBatch(from, to uint64) batch {
	var seeds []uint64
	for seed := from; seed < to; seed++ {
		seeds = append(seeds, seed)
	}
	return batchOf(seeds...)
}

func batchOf(seeds ...uint64) batch {
	b := batch{module: ir.NewModule()}
	for _, seed := range seeds {
		b.kernels = append(b.kernels, randkernel.Add(b.module, seed))
	}
	return b
}

// eachBatch runs a subtest for each batch of the seeds that the flags select, or of n.
func eachBatch(t *testing.T, n uint64, test func(t *testing.T, b batch)) {
	if *count != 0 {
		n = *count
	}
	for from, end := *first, *first+n; from < end; from += batchSize {
		t.Run(fmt.Sprint(from), func(t *testing.T) {
			t.Parallel()
			test(t, newBatch(from, min(from+batchSize, end)))
		})
	}
}

// simulate returns the output of each kernel on the simulator, with all its checks on.
func (b batch) simulate(t *testing.T) [][]randkernel.Cell {
	t.Helper()
	dev, err := sim.Open(t.Context(), sim.Options{Seed: b.kernels[0].Seed})
	if err != nil {
		t.Fatal(err)
	}
	defer dev.Close()
	m, err := dev.Compile(t.Context(), b.module, nvptx.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if warnings := m.Program().Warnings; len(warnings) > 0 {
		t.Errorf("correct code draws a warning: %v", warnings)
	}
	return b.run(t, dev, m)
}

func (b batch) run(t *testing.T, dev *device.Device, m *device.Module) (outputs [][]randkernel.Cell) {
	t.Helper()
	for _, k := range b.kernels {
		output, err := k.Run(dev, m)
		if err != nil {
			t.Fatalf("seed %d: %v", k.Seed, err)
		}
		outputs = append(outputs, output)
	}
	return outputs
}

func TestSimulatorMatchesHopper(t *testing.T) {
	before := debug.SetGCPercent(800) // little stays alive, so the collector would run all the time
	t.Cleanup(func() { debug.SetGCPercent(before) })
	digests := readDigests(t)
	eachBatch(t, recorded, func(t *testing.T, b batch) {
		for i, output := range b.simulate(t) {
			seed := b.kernels[i].Seed
			if want, ok := digests[seed]; !ok && seed < recorded {
				t.Errorf("%s lacks seed %d", digestsFile, seed)
			} else if got := randkernel.Digest(output); ok && got != want {
				t.Errorf("seed %d gives %08x, and gave %08x on the GPU; if the generator has changed, run TestBackEnds there with -update", seed, got, want)
			}
		}
	})
}

func readDigests(t *testing.T) map[uint64]uint32 {
	text, err := os.ReadFile(digestsFile)
	if err != nil {
		t.Fatal(err)
	}
	digests := map[uint64]uint32{}
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var seed uint64
		var digest uint32
		if _, err := fmt.Sscanf(line, "%d %x", &seed, &digest); err != nil {
			t.Fatalf("%s: %q: %v", digestsFile, line, err)
		}
		digests[seed] = digest
	}
	return digests
}

func writeDigests(t *testing.T, origin string, digests map[uint64]uint32) {
	text := []byte("# The seed of each kernel and the CRC-32 of its output. TestBackEnds writes this with -update.\n# " + origin + "\n")
	for _, seed := range slices.Sorted(maps.Keys(digests)) {
		text = fmt.Appendf(text, "%d %08x\n", seed, digests[seed])
	}
	if err := os.WriteFile(digestsFile, text, 0o644); err != nil {
		t.Fatal(err)
	}
}
