// Package blame decides which waits return the fault of a launch: those that waited for it. The GPU and the
// simulator share it, so they agree. docs/streams.md states the rules.
package blame

import (
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
)

// A Waiter is a stream or an event. Nil is the default stream, which waits for all work.
type Waiter any

// closed stands for every stream that has been closed.
var closed Waiter = new(int)

// A Batch is work in one stream that no wait can tell apart.
type Batch[T any] struct {
	Data T

	stream Waiter
	due    map[Waiter]*claim // those whose next wait covers it
	sealed bool              // no more work can join it
	// fault is known once the batch is done.
	fault error
	done  bool
	// Once some wait has reported the fault, the default stream no longer passes it on.
	reported bool
}

// A claim is that of one waiter on a batch.
type claim struct {
	from *claim // that of the event which a stream follows, or of the stream in which an event was recorded
	// A stream's claim is relayed once a wait has returned the fault by way of one of its events. Later events
	// then leave it out. If that wait was for the event itself it is also answered, and new work ends the claim.
	relayed, answered bool
}

func (b *Batch[T]) isDue(w Waiter) bool { return b.due[w] != nil || w == nil && !b.reported }

func (b *Batch[T]) pass(to Waiter, from *claim) {
	if b.sealed = true; b.due[to] == nil {
		b.due[to] = &claim{from: from}
	}
}

// report ends the claim of a waiter that returns the fault.
func (b *Batch[T]) report(w Waiter) {
	if own := b.due[w]; own != nil && own.from != nil {
		own.from.answered = true
		for c := own.from; c != nil; c = c.from {
			c.relayed = true
		}
	}
	b.reported = true
	delete(b.due, w)
	if c := b.due[nil]; c != nil && c.answered {
		delete(b.due, nil)
	}
}

// hides reports whether every wait would return the fault of b in place of that of a later batch.
func (b *Batch[T]) hides(later *Batch[T]) bool {
	return b.fault != nil && b.stream == later.stream && b.reported == later.reported &&
		maps.EqualFunc(b.due, later.due, func(x, y *claim) bool { return x.relayed == y.relayed && x.answered == y.answered })
}

// Log holds the batches that some wait has yet to cover. Its callbacks run one at a time.
type Log[T any] struct {
	// Outcome returns the fault of a batch whose work has ended, or nil. It is called once for each.
	Outcome func(*T) error

	mu      sync.Mutex
	batches []*Batch[T]
	busy    atomic.Bool // there are some
}

// Locked runs f as a callback.
func (l *Log[T]) Locked(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f()
}

// Launch has submit queue work that can fail.
func (l *Log[T]) Launch(in Waiter, submit func(*T) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enqueue(in)
	i := slices.IndexFunc(l.batches, func(b *Batch[T]) bool { return b.stream == in && !b.sealed })
	if i < 0 {
		i, l.batches = len(l.batches), append(l.batches, &Batch[T]{stream: in, due: map[Waiter]*claim{in: {}}})
		l.busy.Store(true)
	}
	return submit(&l.batches[i].Data)
}

// Queued is told of any other work, before it is queued.
func (l *Log[T]) Queued(in Waiter) {
	if l.busy.Load() {
		l.Locked(func() { l.enqueue(in) })
	}
}

// enqueue notes that new work comes after the default stream's, and leaves the answered faults behind.
func (l *Log[T]) enqueue(in Waiter) {
	for _, b := range l.batches {
		if !b.reported && b.stream == nil && in != nil {
			b.pass(in, nil)
		} else if c := b.due[in]; c != nil && c.answered {
			delete(b.due, in)
		}
	}
}

// Record has submit record an event.
func (l *Log[T]) Record(event, in Waiter, submit func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enqueue(in)
	for _, b := range l.batches {
		delete(b.due, event)
		if from := b.due[in]; b.isDue(in) && (from == nil || !from.relayed) {
			b.pass(event, from)
		}
	}
	return submit()
}

// Follow has submit make a stream wait for an event.
func (l *Log[T]) Follow(stream, event Waiter, submit func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.enqueue(stream)
	for _, b := range l.batches {
		if from := b.due[event]; from != nil {
			b.pass(stream, from)
		}
	}
	return submit()
}

// Forget is for a waiter that is closed. The device's waits still return what none has reported.
// For a stream, call ended when its work has, since no wait may ever ask about that.
func (l *Log[T]) Forget(w Waiter) (ended func()) {
	var own []*Batch[T]
	l.Locked(func() {
		for _, b := range l.batches {
			if delete(b.due, w); b.stream == w {
				b.stream, own = closed, append(own, b)
			}
		}
		l.prune()
	})
	return func() {
		l.Locked(func() {
			for _, b := range own {
				l.conclude(b)
			}
			l.prune()
		})
	}
}

// Conclude is for a callback that has waited for the whole device. It finds the outcome of every batch but its own.
func (l *Log[T]) Conclude(own *T) {
	for _, b := range l.batches {
		if &b.Data != own {
			l.conclude(b)
		}
	}
}

func (l *Log[T]) conclude(b *Batch[T]) {
	if !b.done {
		b.sealed, b.done, b.fault = true, true, l.Outcome(&b.Data)
	}
}

// Wait calls wait, which returns when the work before w has ended. If that succeeds, it returns the faults that are
// due to w: of each stream, the first that another wait has returned, and the first that none has.
func (l *Log[T]) Wait(w Waiter, wait func() error) error { return l.wait(w, true, wait) }

// Peek is Wait for the whole device, in a call whose error is often dropped. It leaves each fault to the next wait too.
func (l *Log[T]) Peek(wait func() error) error { return l.wait(nil, false, wait) }

func (l *Log[T]) wait(w Waiter, reports bool, wait func() error) error {
	var covered []*Batch[T]
	if l.busy.Load() {
		l.Locked(func() {
			for _, b := range l.batches {
				if b.isDue(w) {
					b.sealed, covered = true, append(covered, b)
				}
			}
		})
	}
	if err := wait(); err != nil || covered == nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.prune()
	type kind struct {
		stream   Waiter
		reported bool
	}
	var faults []error
	var kinds []kind
	for _, b := range covered {
		if !b.done && !b.isDue(w) { // an event has been recorded again, so the wait may have been for less
			continue
		}
		if l.conclude(b); b.fault != nil && !slices.Contains(kinds, kind{b.stream, b.reported}) {
			faults, kinds = append(faults, b.fault), append(kinds, kind{b.stream, b.reported})
		}
		if reports {
			b.report(w)
		}
	}
	return errors.Join(faults...)
}

// prune drops the batches whose faults no wait would return.
func (l *Log[T]) prune() {
	kept := l.batches[:0]
	for _, b := range l.batches {
		wanted := b.fault != nil && (len(b.due) > 0 || !b.reported)
		if !b.done || wanted && !slices.ContainsFunc(kept, func(earlier *Batch[T]) bool { return earlier.hides(b) }) {
			kept = append(kept, b)
		}
	}
	clear(l.batches[len(kept):])
	l.batches = kept
	l.busy.Store(len(kept) > 0)
}
