package campaign

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/test/randgo"
	"github.com/gonvvm/gonvvm/internal/test/randkernel"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var (
	length = flag.Duration("for", 0, "how long to run, in place of some rounds")
	rounds = flag.Uint64("rounds", 24, "how many to run; these take one core about 20 s")
	first  = flag.Uint64("first", 6_000_000, "the first seed")
	only   = flag.String("only", "", `"kernels" or "go"`)
	builds = flag.String("builds", "llc-22:sm_90,libnvvm-12.9:sm_80,llc-19:sm_90,llc-16:sm_80,libnvvm-13.0:sm_120,llc-14:sm_80",
		"the back ends and targets that take turns beside "+always)
)

const always = "libnvvm-13.0:sm_90"

// A round is some kernels in one module, or one Go program in each of goEvery rounds.
const kernelsPerRound, goEvery = 5, 3

// A subject is a module, with the test of any device that it is loaded on.
type subject struct {
	name   string
	module *ir.Module
	check  func(*device.Module) error
}

func simulate(ctx context.Context, m *ir.Module) *device.Module {
	return must.Get(must.Get(sim.Open(ctx, sim.Options{Workers: 1})).Compile(ctx, m, nvptx.Options{}))
}

func kernels(ctx context.Context, from uint64) subject {
	m := ir.NewModule()
	var all []*randkernel.Kernel
	var want [][]randkernel.Cell
	for seed := from; seed < from+kernelsPerRound; seed++ {
		all = append(all, randkernel.Add(m, seed))
	}
	reference := simulate(ctx, m)
	for _, k := range all {
		want = append(want, must.Get(k.Run(reference.Device(), reference)))
	}
	return subject{fmt.Sprintf("kernels %d to %d", from, from+kernelsPerRound-1), m, func(loaded *device.Module) error {
		var errs []error
		for i, k := range all {
			got, err := k.Run(loaded.Device(), loaded)
			if err != nil {
				return err
			}
			errs = append(errs, k.Compare(got, want[i]))
		}
		return errors.Join(errs...)
	}}
}

// program has Go's checks for an even seed. The threads that would panic are left out.
func program(ctx context.Context, seed uint64) subject {
	p := randgo.New(seed)
	m := must.Get(gosrc.Text(randgo.FileName, p.Source, gosrc.Options{}))
	reference, want := simulate(ctx, m), make([]randgo.Outcome, len(p.Input))
	for thread := range want {
		if outputs, err := p.Run(reference.Device(), reference, thread); err == nil {
			want[thread].Output = outputs[0]
		}
	}
	if seed%2 == 1 {
		m = must.Get(gosrc.Text(randgo.FileName, p.Source, gosrc.Options{NoChecks: true}))
	}
	return subject{fmt.Sprint("Go program ", seed), m, func(loaded *device.Module) error { return p.Check(loaded.Device(), loaded, want) }}
}

// through compiles s, and checks it on the simulator and on gpu, which may be nil.
func (s subject) through(ctx context.Context, options nvptx.Options, gpu *device.Device) error {
	p, err := nvptx.Compile(ctx, s.module, options)
	if err != nil {
		return err
	}
	devices := []*device.Device{must.Get(sim.Open(ctx, sim.Options{Arch: p.Arch, Workers: 1, NoRaceChecks: true}))}
	if gpu != nil && p.Arch.RunsOn(gpu.Info().Chip) {
		devices = append(devices, gpu)
	}
	for _, dev := range devices {
		loaded, err := dev.Load(p)
		if err == nil {
			err = cmp.Or(s.check(loaded), loaded.Close())
		}
		if err != nil {
			return fmt.Errorf("on %s: %w", dev.Info().Name, err)
		}
	}
	return nil
}

func optionsOf(t *testing.T, build string) nvptx.Options {
	name, arch, _ := strings.Cut(build, ":")
	options := testenv.Named(t, name).Options
	options.Arch = must.Get(target.Parse(arch))
	return options
}

func TestCampaign(t *testing.T) {
	options := map[string]nvptx.Options{}
	others := strings.FieldsFunc(*builds, func(r rune) bool { return r == ',' })
	for _, build := range append([]string{always}, others...) {
		options[build] = optionsOf(t, build)
	}
	testenv.NeedLibdevice(t)
	gpu, _ := cuda.Open(0) // nil without one
	var next, kernelsDone, programsDone atomic.Uint64
	var workers sync.WaitGroup
	end := time.Now().Add(*length)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for round := next.Add(1) - 1; time.Now().Before(end) || *length == 0 && round < *rounds; round = next.Add(1) - 1 {
				var s subject
				if *only == "go" || *only == "" && round%goEvery == goEvery-1 {
					s = program(t.Context(), *first+round)
					programsDone.Add(1)
				} else {
					s = kernels(t.Context(), *first+round*kernelsPerRound)
					kernelsDone.Add(kernelsPerRound)
				}
				turn := int(round/goEvery) % max(len(others), 1)
				for _, build := range append([]string{always}, others[turn:min(turn+1, len(others))]...) {
					if err := s.through(t.Context(), options[build], gpu); err != nil {
						t.Errorf("%s through %s: %.900v", s.name, build, err)
					}
				}
			}
		})
	}
	workers.Wait()
	t.Logf("%d kernels and %d Go programs, from seeds below %d", kernelsDone.Load(), programsDone.Load(), *first+next.Load()*kernelsPerRound)
}
