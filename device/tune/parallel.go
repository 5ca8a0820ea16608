package tune

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pkg/errors"
)

// inParallel calls work for each entrant, on all cores. A variant whose work panics,
// as by dividing by a tile size of zero, is dropped.
func (s *search[V]) inParallel(ctx context.Context, work func(*entrant[V])) error {
	guarded := func(e *entrant[V]) {
		defer func() {
			if r := recover(); r != nil {
				e.Err = errors.Errorf("panic: %v", r)
			}
		}()
		work(e)
	}
	var workers sync.WaitGroup
	var taken atomic.Int64
	for range min(runtime.GOMAXPROCS(0), len(s.entrants)) {
		workers.Go(func() {
			for i := taken.Add(1); i <= int64(len(s.entrants)) && ctx.Err() == nil; i = taken.Add(1) {
				guarded(s.entrants[i-1])
			}
		})
	}
	workers.Wait()
	return errors.WithStack(ctx.Err())
}
