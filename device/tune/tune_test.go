package tune_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/tune"
	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

// costs is a job on a fake device, whose variants are their own times in microseconds.
func costs(variants ...int) tune.Job[int] {
	return tune.Job[int]{
		Name: "costs", Variants: variants,
		Define: func(_ int, m *ir.Module) {
			kernel.Define(m, "k", func(*kernel.Builder, struct{ Cost kernel.I32 }) {})
		},
		Launch: func(cost int, mod *device.Module) error {
			return must.Get(mod.Kernel("k")).Launch(gputest.Shape(1, 1), cost)
		},
		Check: func(run func() error) error { return run() },
	}
}

func inCache(dir string) tune.Options { return tune.Options{Compile: nvptx.Options{Cache: dir}} }

func TestTheFastestWins(t *testing.T) {
	var progress strings.Builder
	f, variants := new(fake), []int{900, 70, 30, 200_000, 31, 50}
	got := must.Get(tune.Best(t.Context(), wrap.Device(f), costs(variants...), tune.Options{Progress: &progress}))
	if got.Variant != 30 || got.Time != 30*time.Microsecond || f.modules.Load() != 1 {
		t.Errorf("got %+v, with %d modules open", got, f.modules.Load())
	}
	for i, cost := range variants {
		if want := (tune.Trial[int]{Variant: cost, Time: time.Duration(cost) * time.Microsecond}); got.Trials[i] != want {
			t.Errorf("got %+v, want %+v", got.Trials[i], want)
		}
	}
	if text := progress.String(); !strings.Contains(text, "costs: [2/6] 70: 70µs\n") || !strings.HasSuffix(text, "best is 30: 30µs\n") {
		t.Errorf("progress:\n%s", text)
	}
}

func TestTheWinnerIsRemembered(t *testing.T) {
	dir := t.TempDir()
	searched := func(f *fake, job tune.Job[int], opts tune.Options) bool {
		got := must.Get(tune.Best(t.Context(), wrap.Device(f), job, opts))
		if got.Variant != 3 || got.Time != 3*time.Microsecond || f.modules.Load() != 1 || got.Trials == nil && f.compiled.Load() != 1 {
			t.Errorf("got %+v after %d compiles, with %d modules open", got, f.compiled.Load(), f.modules.Load())
		}
		return got.Trials != nil
	}
	job, opts := costs(5, 3, 4), inCache(dir)
	renamed, rewritten, relaxed := job, job, opts
	renamed.Name, relaxed.Compile.FastMath = "larger", true
	rewritten.Define = func(_ int, m *ir.Module) {
		kernel.Define(m, "k", func(k *kernel.Builder, _ struct{ Cost kernel.I32 }) { k.Barrier() })
	}
	for _, c := range []struct {
		what           string
		name, compiler string
		job            tune.Job[int]
		opts           tune.Options
	}{
		{"the first time", "", "", job, opts}, {"another device", "other", "", job, opts}, {"another name", "", "", renamed, opts},
		{"other code", "", "", rewritten, opts}, {"other variants", "", "", costs(5, 3), opts}, {"other options", "", "", job, relaxed},
		{"another back end", "", "llc 22", job, opts},
	} {
		for _, want := range []bool{true, false} {
			if got := searched(&fake{name: c.name, compiler: c.compiler}, c.job, c.opts); got != want {
				t.Errorf("%s: searched is %v", c.what, got)
			}
		}
	}
	for _, file := range must.Get(filepath.Glob(filepath.Join(dir, "*"))) {
		must.Succeed(t, os.WriteFile(file, []byte("damaged"), 0o600))
	}
	if !searched(new(fake), renamed, opts) || !searched(new(fake), job, inCache("off")) || !searched(new(fake), job, inCache("off")) {
		t.Error("a damaged or absent cache spared a search")
	}
}

func TestARememberedWinnerIsChecked(t *testing.T) {
	job, opts := costs(5, 3, 4), inCache(t.TempDir())
	launch, last, wrong, faults := job.Launch, 0, 0, 0
	job.Launch = func(cost int, mod *device.Module) error {
		if last = cost; cost == faults {
			cost = -1
		}
		return launch(cost, mod)
	}
	job.Check = func(run func() error) error {
		if err := run(); err != nil || last != wrong {
			return err
		}
		return errors.New("the result is wrong")
	}
	best := func() *tune.Result[int] {
		f := new(fake)
		got := must.Get(tune.Best(t.Context(), wrap.Device(f), job, opts))
		if f.modules.Load() != 1 {
			t.Errorf("%d modules are open", f.modules.Load())
		}
		return got
	}
	wrong = best().Variant
	if got := best(); got.Variant != 4 || !strings.Contains(fmt.Sprint(got.Trials[1].Err), "is wrong") {
		t.Errorf("with 3 wrong, got %+v", got)
	}
	if got := best(); got.Variant != 4 || got.Trials != nil {
		t.Errorf("the new winner was not remembered: %+v", got)
	}
	faults = 4
	if _, err := tune.Best(t.Context(), wrap.Device(new(fake)), job, opts); !errors.Is(err, device.ErrFault) || !strings.Contains(err.Error(), "variant 4 ") {
		t.Errorf("with 4 at fault, got %v", err)
	}
	if got := best(); got.Variant != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestAVariantThatBreaksTheDeviceIsLeftOutNextTime(t *testing.T) {
	job, opts := costs(5, -1, 3, -2), inCache(t.TempDir())
	for _, guilty := range []string{"variant -1 ", "variant -2 "} {
		f := new(fake)
		if _, err := tune.Best(t.Context(), wrap.Device(f), job, opts); !errors.Is(err, device.ErrFault) || !strings.Contains(err.Error(), guilty) || f.modules.Load() != 0 {
			t.Fatalf("got %v, with %d modules open", err, f.modules.Load())
		}
	}
	if got := must.Get(tune.Best(t.Context(), wrap.Device(new(fake)), job, opts)); got.Variant != 3 || got.Trials[1].Err == nil {
		t.Errorf("got %+v", got)
	}
}

func TestAFinalistThatFailsIsDropped(t *testing.T) {
	job, checked := costs(3, 4, 5), 0
	launch := job.Launch
	job.Check = func(run func() error) error { checked++; return run() }
	job.Launch = func(cost int, mod *device.Module) error {
		if cost == 3 && checked == 3 {
			return errors.New("worn out")
		}
		return launch(cost, mod)
	}
	if got := must.Get(tune.Best(t.Context(), wrap.Device(new(fake)), job, tune.Options{})); got.Variant != 4 || got.Trials[0].Err == nil {
		t.Errorf("got %+v", got)
	}
}

func TestFailuresAreDropped(t *testing.T) {
	g := gputest.Simulate(t, ir.NewModule())
	out := gputest.Alloc[int32](g, 1)
	reasons := map[string]string{
		"right": "", "wrong": "got [8]", "idle": "got [0]", "refused": "no such tile", "panics": "panic: oops", "huge": "2048", "outside": "bounds",
	}
	job := tune.Job[string]{
		Name: "seven", Variants: []string{"wrong", "refused", "right", "idle", "panics", "huge", "outside"},
		Define: func(v string, m *ir.Module) {
			kernel.Define(m, "k", func(k *kernel.Builder, p struct{ Out kernel.Global[kernel.I32] }) {
				switch v {
				case "refused":
					m.Fail("no such tile", "")
				case "panics":
					panic("oops")
				case "wrong":
					p.Out.Store(k.I32(0), k.I32(8))
				case "outside":
					p.Out.Store(k.I32(1), k.I32(7))
				case "right", "huge":
					p.Out.Store(k.I32(0), k.I32(7))
				}
			})
		},
		Launch: func(v string, mod *device.Module) error {
			return must.Get(mod.Kernel("k")).Launch(gputest.Shape(1, map[bool]int{false: 1, true: 2048}[v == "huge"]), out)
		},
		Check: func(run func() error) error {
			_ = cmp.Or(out.Clear(), run()) // the search sees a failed run by itself
			if got := gputest.Download(g, out); got[0] != 7 {
				return fmt.Errorf("got %v", got)
			}
			return nil
		},
	}
	got := must.Get(tune.Best(t.Context(), g.Device, job, tune.Options{Budget: 1}))
	for _, trial := range got.Trials {
		if want := reasons[trial.Variant]; (trial.Err == nil) != (want == "") || !strings.Contains(fmt.Sprint(trial.Err), want) {
			t.Errorf("%s: got %v, want %q", trial.Variant, trial.Err, want)
		}
	}
	if got.Variant != "right" || job.Check(func() error { return job.Launch(got.Variant, got.Module) }) != nil {
		t.Errorf("the winner is %+v", got)
	}

	job.Variants = slices.Delete(job.Variants, 0, 1)[:1]
	if _, err := tune.Best(t.Context(), g.Device, job, tune.Options{}); !errors.Is(err, tune.ErrNoVariant) || !errors.As(err, new(ir.Diagnostics)) {
		t.Errorf("got %v", err)
	}
}

func TestMisuse(t *testing.T) {
	unchecked, incomplete := costs(1), costs(1)
	unchecked.Check, incomplete.Launch = func(func() error) error { return nil }, nil
	for want, job := range map[string]tune.Job[int]{"no variants": costs(), "did not call run": unchecked, "needs all of": incomplete} {
		if _, err := tune.Best(t.Context(), wrap.Device(new(fake)), job, tune.Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := tune.Best(t.Context(), nil, costs(1), tune.Options{}); !errors.Is(err, device.ErrArgument) {
		t.Errorf("with no device: %v", err)
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f, job := new(fake), costs(1, 2, 3)
	job.Check = func(run func() error) error { cancel(); return run() }
	if _, err := tune.Best(ctx, wrap.Device(f), job, tune.Options{}); !errors.Is(err, context.Canceled) || f.modules.Load() != 0 {
		t.Errorf("got %v, with %d modules open", err, f.modules.Load())
	}
}
