package host

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
)

// The baseline of each of these rows is a limit, so a ratio above 1 is within it.
const (
	maxGrowth  = 1.5 // of the time for each item, from few to many
	maxBytes   = 1024
	maxStartup = 2 * time.Millisecond
)

const (
	few, many    = 100_000, 1_000_000
	checkedItems = 1000
	scaleRounds  = 3
	patience     = 10 * time.Second // after which the large module is not emitted again
)

// scale returns the benchmark that emits few and many items of some kind.
func scale(name string, generate func(items int) workload) measure.Benchmark {
	return measure.Benchmark{Name: name, Run: func(ctx context.Context) ([]measure.Row, error) {
		if _, err := generate(checkedItems).checkedText(); err != nil {
			return nil, err
		}
		small, large := generate(few), generate(many)
		var onSmall, onLarge []float64
		var spent float64
		for round := range scaleRounds + 1 {
			seconds, err := emitAfresh(ctx, small)
			if err != nil {
				return nil, err
			}
			if onSmall = append(onSmall, seconds/few); round == 0 || spent > patience.Seconds() {
				continue
			}
			if seconds, err = emitAfresh(ctx, large); err != nil {
				return nil, err
			}
			onLarge, spent = append(onLarge, seconds/many), spent+seconds
		}
		before, after := median(onSmall[1:]), median(onLarge) // the first round is the warm-up
		row := measure.Costs(name, after, maxGrowth*before)
		row.Note = fmt.Sprintf("the time for each grows %.2f times", after/before)
		return []measure.Row{row}, nil
	}}
}

// emitAfresh returns the seconds that w takes. It starts without memory, or a small
// module would live in pages that a large one has paid for.
func emitAfresh(ctx context.Context, w workload) (float64, error) {
	debug.FreeOSMemory()
	elapsed, err := measure.Wall(func() error { _, err := w.emit(); return err })()
	return elapsed.Seconds(), cmp.Or(err, ctx.Err())
}

func median(list []float64) float64 {
	slices.Sort(list)
	return (list[(len(list)-1)/2] + list[len(list)/2]) / 2
}

// memory measures all that the Go runtime holds of the system's memory, at its highest.
func memory(context.Context) ([]measure.Row, error) {
	w := mixed(many)
	debug.FreeOSMemory()
	done := make(chan error)
	go func() { _, err := w.emit(); done <- err }()
	var peak uint64
	for tick := time.Tick(time.Millisecond); ; {
		select {
		case <-tick:
			peak = max(peak, held())
		case err := <-done:
			if err != nil {
				return nil, err
			}
			row := measure.Costs("memory", float64(max(peak, held()))/many, maxBytes)
			row.Unit, row.Note = "B", "at the peak, for each of a million instructions"
			return []measure.Row{row}, nil
		}
	}
}

func held() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}

// startup starts this program, which imports the whole library, for its usage message.
func startup(ctx context.Context) ([]measure.Row, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, errors.WithStack(err)
	}
	var trace bytes.Buffer
	process := measure.Wall(func() error {
		cmd := exec.CommandContext(ctx, self)
		trace.Reset()
		cmd.Env, cmd.Stderr = append(os.Environ(), "GODEBUG=inittrace=1"), &trace
		if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
			return errors.WithStack(err)
		}
		return nil
	})
	times, err := measure.Medians(ctx, 51, process, func() (time.Duration, error) {
		if _, err := process(); err != nil {
			return 0, err
		}
		return initTime(trace.String())
	})
	if err != nil {
		return nil, err
	}
	row := measure.Times("startup", times[1], maxStartup)
	row.Note = fmt.Sprintf("the whole process takes %v", times[0].Round(10*time.Microsecond))
	return []measure.Row{row}, nil
}

// initTime sums the lines of the runtime's trace, over all packages, the standard ones too.
func initTime(trace string) (total time.Duration, err error) {
	for line := range strings.Lines(trace) {
		var pkg string
		var start, ms float64
		if _, err := fmt.Sscanf(line, "init %s @%f ms, %f ms clock", &pkg, &start, &ms); err == nil {
			total += time.Duration(ms * float64(time.Millisecond))
		}
	}
	if total == 0 {
		return 0, errors.Errorf("the program did not trace its start: %q", trace)
	}
	return total, nil
}
