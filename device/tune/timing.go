package tune

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/pkg/errors"
)

const (
	samples   = 9    // in a median
	maxBatch  = 1000 // launches in a sample
	finalists = 4
)

// time sets e.Time or e.Err. A sample is a batch of launches, which hides the gaps between them.
func (s *search[V]) time(ctx context.Context, e *entrant[V]) {
	var once time.Duration
	e.batch = 1
	if once, e.Err = s.sample(e); e.Err == nil {
		e.batch = int(min(max(s.opts.Budget/samples/max(once, 1), 1), maxBatch))
		s.race(ctx, e)
	}
}

// final returns the winner. A GPU slows down as it warms up, which favours whoever was
// timed first, so the best few are timed again, in turns and for longer.
func (s *search[V]) final(ctx context.Context) (*entrant[V], error) {
	faster := func(a, b *entrant[V]) int { return cmp.Compare(a.Time, b.Time) }
	for {
		best := slices.DeleteFunc(slices.Clone(s.entrants), func(e *entrant[V]) bool { return e.Err != nil })
		if len(best) == 0 {
			s.memory.forget() // it may be the job that faults, and not the variants
			first := s.entrants[0]
			return nil, &noVariant{errors.WithMessagef(first.Err, "%v: all %d were dropped; the first, %s", ErrNoVariant, len(s.entrants), first.label)}
		}
		slices.SortStableFunc(best, faster)
		if best = best[:min(len(best), finalists)]; len(best) == 1 {
			return best[0], nil
		}
		for _, e := range best {
			e.batch = min(4*e.batch, 4*maxBatch)
		}
		failed := s.race(ctx, best...)
		if failed == nil {
			return slices.MinFunc(best, faster), nil
		}
		if err := s.fatal(ctx, failed); err != nil {
			return nil, err
		}
		s.say("%s: dropped: %s", failed.label, firstLine(failed.Err))
	}
}

// noVariant is both ErrNoVariant and the first variant's error.
type noVariant struct{ error }

func (e *noVariant) Unwrap() []error { return []error{ErrNoVariant, e.error} }

// race has the entrants take turns, and sets the Time of each to its median. It stops at
// the first that fails, and returns that one with its Err set.
func (s *search[V]) race(ctx context.Context, entrants ...*entrant[V]) (failed *entrant[V]) {
	times := make([][samples]time.Duration, len(entrants))
	for round := range samples {
		for i, e := range entrants {
			times[i][round], e.Err = s.sample(e)
			if e.Err = cmp.Or(e.Err, ctx.Err()); e.Err != nil {
				return e
			}
		}
	}
	for i, e := range entrants {
		slices.Sort(times[i][:])
		e.Time = times[i][samples/2]
	}
	return nil
}

// sample returns the mean time of a launch in one batch.
func (s *search[V]) sample(e *entrant[V]) (time.Duration, error) {
	return s.dev.Time(nil, e.batch, func() error { return s.Launch(e.Variant, e.mod) })
}
