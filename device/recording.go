package device

import (
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gonvvm/gonvvm/internal/device/driver"
)

// recording is what a stream has been given in place of running it.
type recording struct {
	mu    sync.Mutex
	steps []driver.Step
	uses  []*resource
	seen  map[*resource]bool
	// releases give back what a library has lent to the steps.
	releases []func()
	ended    bool
}

// keep reports whether release will be called at the recording's end.
func (r *recording) keep(release func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.releases = append(r.releases, release)
	return !r.ended
}

// end comes when no graph has the steps any more.
func (r *recording) end() {
	r.mu.Lock()
	releases := r.releases
	r.releases, r.ended = nil, true
	r.mu.Unlock()
	for _, release := range releases {
		release()
	}
}

func (r *recording) add(used *resource, steps ...driver.Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.steps = append(r.steps, steps...); !r.seen[used] {
		r.seen[used], r.uses = true, append(r.uses, used)
	}
}

// recorders counts the calls of runRecorder that have not returned.
var recorders atomic.Int32

//go:noinline
func runRecorder(record func(*Stream) error, s *Stream) error {
	recorders.Add(1)
	defer recorders.Add(-1)
	return record(s)
}

// checkRecorder refuses work that the function of a recording puts in another stream, since the graph would silently lack it.
func (s *Stream) checkRecorder() error {
	if recorders.Load() == 0 || s.records() || !isInRecorder() {
		return nil
	}
	return driver.Errorf(ErrArgument, "this work would run now, and not be in the graph; give it the recording's stream, as by Config.Stream, or do it beforehand")
}

// isInRecorder goes by the call stack, because other goroutines may use any stream meanwhile.
func isInRecorder() bool {
	var callers [64]uintptr
	entry := reflect.ValueOf(runRecorder).Pointer()
	for skip := 0; ; skip += len(callers) {
		n := runtime.Callers(skip, callers[:])
		if found := slices.ContainsFunc(callers[:n], func(pc uintptr) bool { return runtime.FuncForPC(pc-1).Entry() == entry }); found || n < len(callers) {
			return found
		}
	}
}
