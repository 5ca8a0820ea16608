package foreign

import (
	"cmp"
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/base/floatbits"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/nvptx"
)

var update = flag.Bool("update", false, "rewrite testdata/instructions.txt from the GPU")

const threads, checksums = 1024, "testdata/instructions.txt"

// operands returns words whose low 16, 32 and 64 bits are often corners of some type.
var operands = sync.OnceValue(func() (words []uint64) {
	r := rand.New(rand.NewPCG(1, 2))
	formats := []floatbits.Format{floatbits.Half, floatbits.BFloat, floatbits.Single, floatbits.Double}
	corner := func(f floatbits.Format) uint64 {
		sign := f.Sign()
		return sign*r.Uint64N(2) | []uint64{
			0, 1, sign - 1, f.Inf(), f.Inf() - 1, f.Inf() + 1, 1 << f.Fraction, r.Uint64N(1 << f.Fraction), r.Uint64N(70), sign - r.Uint64N(70) - 1,
			f.Round(float64(r.IntN(600)) / 2), f.Round(r.Float64()), f.Round(math.Ldexp(1+r.Float64(), r.IntN(100)-34)), f.Round(math.Ldexp(1, r.IntN(66))), r.Uint64N(sign),
		}[r.IntN(15)]
	}
	for thread := range threads {
		for range slots {
			word := corner(formats[thread%4])
			if thread%4 < 2 {
				word |= corner(formats[thread%4]) << 16
			}
			if words = append(words, word); thread%7 == 0 {
				words[len(words)-1] = r.Uint64()
			}
		}
	}
	return words
})

// run returns the results of a form. All NaNs of a type are made equal.
func run(dev *device.Device, form string) ([]uint64, error) {
	text, t := kernelFor(form)
	m, err := dev.Load(&nvptx.Program{PTX: text})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	in, out := must.Get(device.Upload(dev, operands())), must.Get(device.Alloc[uint64](dev, threads*slots))
	if err := must.Get(m.Kernel("k")).Launch(gputest.Shape(1, threads), in, out); err != nil {
		return nil, err
	}
	results, err := out.Download()
	for i, f := 0, t.Format(); i < len(results) && f.Fraction > 0 && !strings.HasPrefix(form, "set"); i += slots {
		for shift := 0; shift < t.Bits; shift += t.Lane().Bits {
			if results[i]>>shift&(f.Sign()-1) > f.Inf() {
				results[i] |= (2*f.Sign() - 1) << shift
			}
		}
	}
	return results, cmp.Or(err, in.Free(), out.Free())
}

func checksum(results []uint64) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(must.Get(binary.Append(nil, binary.LittleEndian, results))))
}

func TestInstructions(t *testing.T) {
	gpu, noGPU := cuda.Open(0)
	if *update {
		must.Succeed(t, noGPU)
		var lines strings.Builder
		for pattern := range strings.SplitSeq(strings.TrimSpace(patterns), "\n") {
			for _, form := range forms(pattern) {
				if results, err := run(gpu, form); err == nil {
					fmt.Fprintln(&lines, checksum(results), form)
				}
			}
		}
		must.Succeed(t, os.WriteFile(checksums, []byte(lines.String()), 0o600))
	}
	dev := must.Get(sim.Open(t.Context(), sim.Options{NoRaceChecks: true}))
	for line := range strings.Lines(string(must.Get(os.ReadFile(checksums)))) {
		want, form, _ := strings.Cut(strings.TrimSpace(line), " ")
		got, err := run(dev, form)
		if err == nil && checksum(got) == want {
			continue
		}
		if t.Errorf("%s differs from the GPU: %v", form, err); err == nil && noGPU == nil {
			for i, want := range must.Get(run(gpu, form)) {
				if got[i] != want {
					t.Logf("%#x gives %#x, want %#x", operands()[i&^(slots-1):][:4], got[i], want)
					break
				}
			}
		}
	}
}
