package randkernel_test

import (
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/test/randkernel"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/readback"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var (
	builds     = flag.String("builds", "libnvvm-13.0:sm_90,llc-22:sm_90", "the back ends and targets of TestBackEnds")
	viaBitcode = flag.Bool("written", false, "have TestBackEnds compile what package bitcode writes")
	update     = flag.Bool("update", false, "have TestBackEnds rewrite "+digestsFile+" with what the GPU gives")
)

// sample is the number of kernels that are compiled where they cannot run.
const sample = 4

var wideAccess = regexp.MustCompile(`(ld|st)\.global\S*\.(v8\.\w32|v4\.\w64)`)

func TestEveryBackEndCompiles(t *testing.T) {
	for i, build := range []string{"llc-14:sm_80", "llc-16:sm_80", "llc-19:sm_90", "libnvvm-12.9:sm_80", "libnvvm-13.0:sm_120"} {
		t.Run(build, func(t *testing.T) {
			t.Parallel()
			from := *first + uint64(i+1)*sample
			testenv.Assemble(t, newBatch(from, from+sample).compile(t, build))
		})
	}
}

func TestBitcodeIsTheText(t *testing.T) {
	eachBatch(t, 2, func(t *testing.T, b batch) {
		readback.Disassemble(t, readback.Lower(t, b.module, lower.Universal, target.SM90), 14, 22)
		options := testenv.Named(t, "libnvvm-13.0").Options
		for _, options.Arch = range []target.Arch{target.SM90, target.SM120} {
			readback.Default(t, b.module, options)
		}
	})
}

// TestBackEnds compares the GPU with the simulator, cell by cell. Without a GPU it only
// compiles, which serves to record the PTX for a machine that has one.
func TestBackEnds(t *testing.T) {
	n, gpu := uint64(sample), target.SM90
	if dev, err := cuda.Open(0); err == nil {
		defer dev.Close()
		n, gpu = recorded, dev.Info().Arch
	}
	var seen measurements
	if *update {
		t.Cleanup(func() { seen.write(t) })
	}
	eachBatch(t, n, func(t *testing.T, b batch) { b.compare(t, gpu, &seen) })
}

// TestHardSeeds has the kernels that meet a bug of a back end or of ptxas which no smaller kernel is known to show.
func TestHardSeeds(t *testing.T) {
	for _, seed := range []uint64{900792, 2000918, 2002711, 2003655, 2101743, 2102057, 2105398, 2107446, 2202490, 2301996, 2305246, 2601042, 2601910, 7019999} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			b := batchOf(seed)
			b.compare(t, target.SM90, new(measurements))
			testenv.Assemble(t, b.compile(t, "libnvvm-13.0:sm_90"))
		})
	}
}

func (b batch) compare(t *testing.T, gpu target.Arch, seen *measurements) {
	var simulated [][]randkernel.Cell
	for build := range strings.SplitSeq(*builds, ",") {
		t.Run(strings.Replace(build, ":", "_", 1), func(t *testing.T) {
			p := gputest.Recorded(t, func() *nvptx.Program { return b.compile(t, build) })
			if !p.Arch.RunsOn(gpu) && wideAccess.MatchString(p.PTX) {
				t.Skip("the code moves 256 bits at once, so it cannot be relabelled for an older GPU")
			}
			g := gputest.Load(t, p)
			defer g.Module.Close()
			outputs := b.run(t, g.Device, g.Module)
			seen.add(t, p, b, outputs)
			if simulated == nil {
				simulated = b.simulate(t)
			}
			for i, k := range b.kernels {
				if err := k.Compare(outputs[i], simulated[i]); err != nil {
					t.Errorf("%s: %v", build, err)
				}
			}
		})
	}
}

// compile takes a build such as "llc-22:sm_90". If it fails, it names the seeds that do.
func (b batch) compile(t *testing.T, build string) *nvptx.Program {
	t.Helper()
	name, arch, _ := strings.Cut(build, ":")
	options := testenv.Named(t, name).Options
	var err error
	if options.Arch, err = target.Parse(arch); err != nil {
		t.Fatal(err)
	}
	if *viaBitcode {
		p := readback.Compile(t, readback.Lower(t, b.module, lower.Universal, options.Arch), testenv.Named(t, name), options.Arch)
		p.Interface = *must.Get(nvptx.Describe(b.module))
		return p
	}
	p, err := nvptx.Compile(t.Context(), b.module, options)
	if testenv.SkipNoLibdevice(t, err); err != nil {
		for _, k := range b.kernels {
			if _, err := nvptx.Compile(t.Context(), newBatch(k.Seed, k.Seed+1).module, options); err != nil {
				t.Errorf("%s: seed %d does not compile: %.500v", build, k.Seed, err)
			}
		}
		t.Fatalf("%.500v", err)
	}
	if len(p.Warnings) > 0 {
		t.Errorf("correct code draws a warning: %v", p.Warnings)
	}
	return p
}

// measurements collects what the GPU gives.
type measurements struct {
	sync.Mutex
	digests   map[uint64]uint32
	compilers map[string]bool
	disputed  bool
}

func (m *measurements) add(t *testing.T, p *nvptx.Program, b batch, outputs [][]randkernel.Cell) {
	m.Lock()
	defer m.Unlock()
	if m.digests == nil {
		m.digests, m.compilers = map[uint64]uint32{}, map[string]bool{}
	}
	m.compilers[p.Compiler] = true
	for i, k := range b.kernels {
		digest := randkernel.Digest(outputs[i])
		if earlier, ok := m.digests[k.Seed]; ok && earlier != digest {
			t.Errorf("the back ends disagree on seed %d", k.Seed)
			m.disputed = true
		}
		m.digests[k.Seed] = digest
	}
}

func (m *measurements) write(t *testing.T) {
	if len(m.digests) == 0 || m.disputed {
		t.Fatal("-update needs a GPU, and back ends that agree")
	}
	out, err := exec.Command("nvidia-smi", "--id=0", "--query-gpu=name,driver_version", "--format=csv,noheader").Output()
	if err != nil {
		t.Fatal(err)
	}
	card, driver, _ := strings.Cut(strings.TrimSpace(string(out)), ", ")
	writeDigests(t, fmt.Sprintf("%s, driver %s, through %s.", card, driver, strings.Join(slices.Sorted(maps.Keys(m.compilers)), " and ")), m.digests)
}
