// Package tune finds the fastest of several variants of a kernel on a device. Use it when the best tile
// size, or some other choice, depends on the GPU or on the data.
//
// A variant is any Go value that your code can build a kernel from, such as a number or a struct of
// choices. Describe the variants in a [Job], and pass that to [Best]. It checks and times each of them,
// and remembers the winner for later runs of the program.
package tune

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Job is a piece of work and the variants that can do it.
type Job[V any] struct {
	_ struct{}

	// Name tells this work from other work for the same kernels. It should hold what
	// bears on speed and is not in the variants, such as the size of the data.
	Name string
	// Variants are told apart by how fmt prints them with %+v.
	Variants []V
	// Define adds a variant's kernels to an empty module. It is called from several
	// goroutines at once.
	Define func(variant V, m *ir.Module)
	// Launch queues the work once, and does not wait for it. It is called many times.
	Launch func(variant V, mod *device.Module) error
	// Check sets the inputs up, spoils what an earlier variant wrote, calls run, and
	// returns an error unless the result is right. The variant is then timed on the memory
	// as Check left it.
	Check func(run func() error) error
}

// Options control a search. The zero value is ready.
type Options struct {
	_ struct{}

	// Compile is passed to Device.Compile. Its Cache also keeps the winner, so "off" searches every time.
	Compile nvptx.Options
	// Progress gets a line for each variant, as it is timed or dropped. It can be nil.
	Progress io.Writer
	// Budget is about how long each variant is timed; the best four get four times that again. Zero means 50 ms.
	Budget time.Duration
}

// Trial is how one variant fared.
type Trial[V any] struct {
	_ struct{}

	Variant V // one of the job's
	// Time is the median of one Launch, by the device's clock.
	Time time.Duration
	// Err is why the variant was dropped, or nil.
	Err error
}

// Result is the winner of a search.
type Result[V any] struct {
	_ struct{}

	Variant V // the fastest
	// Time is that of one Launch, when the winner was found.
	Time time.Duration
	// Module holds the winner's kernels. It is the caller's to close.
	Module *device.Module
	// Trials has an item for each of the job's variants. It is nil if the winner was remembered.
	Trials []Trial[V]
}

// ErrNoVariant is wrapped by the error of a search in which every variant was dropped.
var ErrNoVariant = errors.New("no variant works")

// Best compiles the variants in parallel, drops those that fail to compile, to launch or
// to pass the check, times the rest, and returns the fastest.
//
// The winner is remembered for this kind of device and driver, until the job's name, the
// code of any variant, the options or the back end change. A remembered winner is compiled
// and checked, but not timed. If it fails the check, it is dropped and a new search starts.
//
// A kernel that faults ends all use of a GPU in this process. Best then returns an error
// that names the variant, and the next search leaves that one out.
func Best[V any](ctx context.Context, dev *device.Device, job Job[V], opts Options) (*Result[V], error) {
	s, err := newSearch(dev, job, opts)
	if err == nil {
		err = s.build(ctx)
	}
	if err == nil {
		var result *Result[V]
		if result, err = s.run(ctx); err == nil {
			return result, nil
		}
	}
	return nil, errors.WithMessagef(err, "tuning %s", job.Name)
}

// search is one call of Best.
type search[V any] struct {
	Job[V]
	opts     Options
	dev      *device.Device
	entrants []*entrant[V]
	memory   *memory
	reported int
}

// entrant is a variant on its way through a search.
type entrant[V any] struct {
	Trial[V]
	label  string
	source *ir.Module
	code   cache.Key // of source
	mod    *device.Module
	batch  int // launches in one sample
}

func newSearch[V any](dev *device.Device, job Job[V], opts Options) (*search[V], error) {
	switch {
	case len(job.Variants) == 0:
		return nil, errors.New("the job has no variants")
	case job.Define == nil || job.Launch == nil || job.Check == nil:
		return nil, errors.New("the job needs all of Define, Launch and Check")
	case opts.Budget < 0:
		return nil, errors.Errorf("the budget is %v; leave it zero for the default", opts.Budget)
	}
	opts.Budget = cmp.Or(opts.Budget, 50*time.Millisecond)
	s := &search[V]{Job: job, opts: opts, dev: dev}
	for _, v := range job.Variants {
		s.entrants = append(s.entrants, &entrant[V]{Trial: Trial[V]{Variant: v}, label: fmt.Sprintf("%+v", v)})
	}
	return s, dev.Synchronize() // an earlier fault is no variant's
}

func (s *search[V]) build(ctx context.Context) error {
	return s.inParallel(ctx, func(e *entrant[V]) {
		e.source = ir.NewModule()
		s.Define(e.Variant, e.source)
	})
}

func (s *search[V]) run(ctx context.Context) (*Result[V], error) {
	memory, err := s.recall(ctx)
	if err != nil {
		return nil, err
	}
	s.memory = memory
	var winner *entrant[V]
	defer func() {
		for _, e := range s.entrants {
			if e != winner {
				_ = e.mod.Close() // after a fault, which is reported, this fails too
			}
		}
	}()
	if winner, err = s.confirm(ctx); err != nil {
		return nil, err
	} else if winner != nil {
		s.say("remembered %s: %v", winner.label, memory.Time)
		return &Result[V]{Variant: winner.Variant, Time: memory.Time, Module: winner.mod}, nil
	}

	s.say("compiling %d variants", len(s.entrants))
	if err := s.inParallel(ctx, func(e *entrant[V]) {
		if e.Err == nil && e.mod == nil {
			e.mod, e.Err = s.dev.Compile(ctx, e.source, s.opts.Compile)
		}
	}); err != nil {
		return nil, err
	}
	for _, e := range s.entrants {
		if e.Err == nil {
			e.Err = s.check(e)
		}
		if e.Err == nil {
			s.time(ctx, e)
		}
		if err := s.fatal(ctx, e); err != nil {
			return nil, err
		}
		s.report(e)
	}
	if winner, err = s.final(ctx); err != nil {
		return nil, err
	}
	s.say("best is %s: %v", winner.label, winner.Time)
	memory.keepWinner(slices.Index(s.entrants, winner), winner.Time, winner.mod.Program().Compiler)
	result := &Result[V]{Variant: winner.Variant, Time: winner.Time, Module: winner.mod}
	for _, e := range s.entrants {
		result.Trials = append(result.Trials, e.Trial)
	}
	return result, nil
}

// confirm returns the remembered winner if it still holds. One that does not compile or pass
// is dropped, for the search to report.
func (s *search[V]) confirm(ctx context.Context) (*entrant[V], error) {
	e := remembered(s.memory, s.entrants)
	if e == nil {
		return nil, nil
	}
	if e.mod, e.Err = s.dev.Compile(ctx, e.source, s.opts.Compile); e.Err != nil || e.mod.Program().Compiler != s.memory.Compiler {
		return nil, nil
	}
	e.Err = s.check(e)
	if err := s.fatal(ctx, e); err != nil || e.Err != nil {
		return nil, err
	}
	return e, nil
}

// fatal returns the error that ends the search, if ctx has ended or e has broken the device.
func (s *search[V]) fatal(ctx context.Context, e *entrant[V]) error {
	// A GPU reports a fault for ever, and the simulator once.
	if e.Err != nil && errors.Is(s.dev.Synchronize(), device.ErrFault) && s.dev.Synchronize() != nil {
		s.memory.keepFault(slices.Index(s.entrants, e))
		return errors.Wrapf(device.ErrFault, "variant %s broke the device; start the program again to search without it: %v", e.label, e.Err)
	}
	return errors.WithStack(ctx.Err())
}

func (s *search[V]) check(e *entrant[V]) error {
	ran := false
	var runErr error
	err := s.Check(func() error {
		ran = true
		err := s.Launch(e.Variant, e.mod)
		if err == nil {
			err = s.dev.Synchronize()
		}
		runErr = cmp.Or(runErr, err)
		return err
	})
	if err = cmp.Or(runErr, err); err == nil && !ran {
		return errors.New("Check did not call run, so nothing was checked")
	}
	return err
}

func (s *search[V]) report(e *entrant[V]) {
	s.reported++
	outcome := e.Time.String()
	if e.Err != nil {
		outcome = "dropped: " + firstLine(e.Err)
	}
	s.say("[%d/%d] %s: %s", s.reported, len(s.entrants), e.label, outcome)
}

func (s *search[V]) say(format string, args ...any) {
	if s.opts.Progress != nil {
		fmt.Fprintf(s.opts.Progress, "%s: %s\n", s.Name, fmt.Sprintf(format, args...))
	}
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
