package tune

import (
	"context"
	"runtime"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/parallel"
)

// inParallel calls work for each entrant, on all cores. A variant whose work panics,
// as by dividing by a tile size of zero, is dropped.
func (s *search[V]) inParallel(ctx context.Context, work func(*entrant[V])) error {
	parallel.For(len(s.entrants), runtime.GOMAXPROCS(0), func(i int) {
		defer func() {
			if r := recover(); r != nil {
				s.entrants[i].Err = errors.Errorf("panic: %v", r)
			}
		}()
		if ctx.Err() == nil {
			work(s.entrants[i])
		}
	})
	return errors.WithStack(ctx.Err())
}
