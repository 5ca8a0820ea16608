package libnvvm

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/pkg/errors"
)

// pool keeps children for the next compile. Any child serves any library.
type pool struct {
	slots   chan struct{} // holds a token for each busy child
	maxIdle time.Duration

	mu   sync.Mutex
	idle []*worker // the longest idle first
}

// There are at least four slots, so that a compile that hangs does not stop the others.
var workers = &pool{slots: make(chan struct{}, max(4, runtime.GOMAXPROCS(0))), maxIdle: time.Minute}

// Shutdown stops the children that are idle, and waits until they are gone.
func Shutdown() { workers.shutdown() }

func (p *pool) shutdown() {
	for w := p.take(); w != nil; w = p.take() {
		w.stop()
	}
}

func (p *pool) serve(ctx context.Context, req *request) (response, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return response{}, errors.WithStack(ctx.Err())
	}
	for {
		w := p.take()
		fresh := w == nil
		if fresh {
			var err error
			if w, err = startWorker(); err != nil {
				return response{}, errors.Wrap(err, "starting a second copy of this program to run it")
			}
		}
		r, begun, reusable, err := w.serve(ctx, req)
		if reusable {
			p.put(w)
		}
		if begun || fresh || ctx.Err() != nil {
			return r, err
		}
		// The child died while it was idle, which says nothing about this request.
	}
}

// take returns the child that worked last, so that spare ones grow old; or nil.
func (p *pool) take() *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	last := len(p.idle) - 1
	w := p.idle[last]
	p.idle = slices.Delete(p.idle, last, last+1)
	w.reaper.Stop()
	return w
}

func (p *pool) put(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
	w.reaper = time.AfterFunc(p.maxIdle, func() {
		if p.remove(w) {
			w.stop()
		}
	})
}

// remove reports whether w was still idle.
func (p *pool) remove(w *worker) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.Index(p.idle, w)
	if i >= 0 {
		p.idle = slices.Delete(p.idle, i, i+1)
	}
	return i >= 0
}
