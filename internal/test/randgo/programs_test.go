package randgo_test

import (
	"errors"
	"flag"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/test/randgo"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
)

var (
	count  = flag.Uint64("programs", 10, "how many programs to run")
	first  = flag.Uint64("first", 0, "the first seed")
	builds = flag.String("builds", "", "back ends and targets to compile for, such as llc-22:sm_90,libnvvm-13.0:sm_120")
	keep   = flag.String("keep", "", "a folder for the source of each program that fails")
)

// batchSize is how many programs the Go compiler builds at once.
const batchSize = 100

// reference is what the Go compiler made of a program.
type reference struct {
	Checksum uint32 // of the source, so that a replay cannot meet another generator
	Outcomes []randgo.Outcome
}

// trial is a program with its reference, compiled with or without checks.
type trial struct {
	*randgo.Program
	want    []randgo.Outcome
	checked bool
	module  *ir.Module
}

// TestPrograms compares the Go compiler with the simulator and, if there is one, the GPU.
func TestPrograms(t *testing.T) {
	var total tally
	t.Cleanup(func() { total.print() })
	for from, end := *first, *first+*count; from < end; from += batchSize {
		var programs []*randgo.Program
		for seed := from; seed < min(from+batchSize, end); seed++ {
			programs = append(programs, randgo.New(seed))
		}
		outcomes := sync.OnceValues(func() ([][]randgo.Outcome, error) { return randgo.Reference(t.Context(), t.TempDir(), programs) })
		for i, p := range programs {
			t.Run(fmt.Sprint("seed", p.Seed), func(t *testing.T) {
				t.Cleanup(func() { keepFailed(t, p) })
				checksum := crc32.ChecksumIEEE([]byte(fmt.Sprint(p.Source, p.Input)))
				want := gputest.Recorded(t, func() reference {
					all, err := outcomes()
					must.Succeed(t, err)
					return reference{checksum, all[i]}
				})
				if want.Checksum != checksum {
					t.Fatal("the recording is from another version of the generator")
				}
				t.Parallel()
				for _, mode := range []string{"checked", "unchecked"} {
					t.Run(mode, func(t *testing.T) {
						tr := trial{Program: p, want: want.Outcomes, checked: mode == "checked"}
						var err error
						tr.module, err = gosrc.Text(randgo.FileName, p.Source, gosrc.Options{NoChecks: !tr.checked})
						must.Succeed(t, err)
						tr.run(t, &total)
					})
				}
			})
		}
	}
}

func keepFailed(t *testing.T, p *randgo.Program) {
	if t.Failed() && *keep != "" {
		must.Succeed(t, os.WriteFile(filepath.Join(*keep, fmt.Sprintf("seed%d.go", p.Seed)), []byte(p.Source), 0o666))
	}
}

var openGPU = sync.OnceValues(func() (*device.Device, error) { return cuda.Open(0) })

// gpuTurn is held from a launch to its wait, since parallel tests would get each other's failed checks.
var gpuTurn sync.Mutex

func (tr trial) runOnGPU(t *testing.T, p *nvptx.Program, total *tally) {
	g := gputest.Load(t, p)
	gpuTurn.Lock()
	defer gpuTurn.Unlock()
	defer g.Module.Close()
	g.Must(tr.Check(g.Device, g.Module, tr.want))
	for _, thread := range tr.panicking() {
		_, err := tr.Run(g.Device, g.Module, thread)
		if f, ok := errors.AsType[*device.CheckError](err); !ok || f.Stack[0].Pos.Line != tr.want[thread].Line {
			t.Errorf("got %v, but %s", err, tr.describePanic(thread))
		}
	}
	total.add(fmt.Sprintf("%s through %s", g.Device.Info().Name, p.Compiler), len(tr.panicking()))
}

func (tr trial) run(t *testing.T, total *tally) {
	t.Run("sim", func(t *testing.T) {
		g := gputest.Simulate(t, tr.module)
		defer g.Device.Close()
		g.Must(tr.Check(g.Device, g.Module, tr.want))
		for _, thread := range tr.panicking() {
			_, err := tr.Run(g.Device, g.Module, thread)
			if f, ok := errors.AsType[*sim.Fault](err); !ok || f.Rule != "trap" || f.Pos.Line != tr.want[thread].Line {
				t.Errorf("got %v, but %s", err, tr.describePanic(thread))
			}
		}
		total.add("the simulator", len(tr.panicking()))
	})
	for build := range strings.FieldsFuncSeq(*builds, func(r rune) bool { return r == ',' }) {
		name, arch, _ := strings.Cut(build, ":")
		t.Run(name+"_"+arch, func(t *testing.T) {
			p := gputest.Recorded(t, func() *nvptx.Program { return tr.compile(t, name, arch) })
			t.Run("gpu", func(t *testing.T) { tr.runOnGPU(t, p, total) })
		})
	}
	t.Run("own_libnvvm", func(t *testing.T) {
		dev, err := openGPU()
		testenv.SkipNoGPU(t, err)
		p, err := nvptx.Compile(t.Context(), tr.module, nvptx.Options{Backend: nvptx.LibNVVM, Arch: dev.Info().Arch, MaxPTX: dev.Info().MaxPTX})
		if errors.Is(err, nvptx.ErrNoBackend) {
			testenv.Missing(t, "libNVVM")
		}
		must.Succeed(t, err)
		tr.runOnGPU(t, p, total)
	})
}

// compile also assembles, unless that is left to the GPU of a replay.
func (tr trial) compile(t *testing.T, toolchain, arch string) *nvptx.Program {
	options := testenv.Named(t, toolchain).Options
	must.Succeed(t, options.Arch.UnmarshalText([]byte(arch)))
	p, err := nvptx.Compile(t.Context(), tr.module, options)
	testenv.SkipNoLibdevice(t, err)
	must.Succeed(t, err)
	if len(p.Warnings) > 0 {
		t.Errorf("correct code draws a warning: %v", p.Warnings)
	}
	if os.Getenv("GONVVM_RECORD") == "" {
		testenv.Assemble(t, p)
	}
	return p
}

// panicking returns a thread for each line that panics. Without checks there are none to try.
func (tr trial) panicking() (threads []int) {
	for t, o := range tr.want {
		if tr.checked && o.Output == nil && !slices.ContainsFunc(threads, func(u int) bool { return tr.want[u].Line == o.Line }) {
			threads = append(threads, t)
		}
	}
	return threads
}

func (tr trial) describePanic(thread int) string {
	o := tr.want[thread]
	return fmt.Sprintf("in Go, thread %d of seed %d panics at line %d with %q: %.300s", thread, tr.Seed, o.Line, o.Panic, tr.Line(o.Line))
}

// tally counts the runs and the traps in each place.
type tally struct {
	sync.Mutex
	counts map[string][2]int
}

func (y *tally) add(where string, traps int) {
	y.Lock()
	defer y.Unlock()
	if y.counts == nil {
		y.counts = map[string][2]int{}
	}
	y.counts[where] = [2]int{y.counts[where][0] + 1, y.counts[where][1] + traps}
}

func (y *tally) print() {
	for _, where := range slices.Sorted(maps.Keys(y.counts)) {
		fmt.Printf("on %s: %d runs, with or without checks, and %d panics\n", where, y.counts[where][0], y.counts[where][1])
	}
}
