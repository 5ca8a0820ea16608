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

// time sets e.Time. A sample is a batch of launches, which hides the gaps between them.
func (s *search[V]) time(ctx context.Context, e *entrant[V]) error {
	e.batch = 1
	once, err := s.sample(e)
	if err != nil {
		return err
	}
	e.batch = int(min(max(s.opts.Budget/samples/max(once, 1), 1), maxBatch))
	return s.race(ctx, e)
}

// final returns the winner. A GPU slows down as it warms up, which favours whoever was
// timed first, so the best few are timed again, in turns and for longer.
func (s *search[V]) final(ctx context.Context) (*entrant[V], error) {
	best := slices.DeleteFunc(slices.Clone(s.entrants), func(e *entrant[V]) bool { return e.Err != nil })
	if len(best) == 0 {
		first := s.entrants[0]
		return nil, &noVariant{errors.WithMessagef(first.Err, "%v: all %d were dropped; the first, %s", ErrNoVariant, len(s.entrants), first.label)}
	}
	faster := func(a, b *entrant[V]) int { return cmp.Compare(a.Time, b.Time) }
	slices.SortStableFunc(best, faster)
	if best = best[:min(len(best), finalists)]; len(best) > 1 {
		for _, e := range best {
			e.batch *= 4
		}
		if err := s.race(ctx, best...); err != nil {
			return nil, err
		}
	}
	return slices.MinFunc(best, faster), nil
}

// noVariant is both ErrNoVariant and the first variant's error.
type noVariant struct{ error }

func (e *noVariant) Unwrap() []error { return []error{ErrNoVariant, e.error} }

// race has the entrants take turns, and sets the Time of each to its median.
func (s *search[V]) race(ctx context.Context, entrants ...*entrant[V]) error {
	times := make([][samples]time.Duration, len(entrants))
	for round := range samples {
		for i, e := range entrants {
			var err error
			if times[i][round], err = s.sample(e); err != nil || ctx.Err() != nil {
				return cmp.Or(err, errors.WithStack(ctx.Err()))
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
	return s.dev.Time(e.batch, func() error { return s.Launch(e.Variant, e.mod) })
}
