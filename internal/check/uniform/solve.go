package uniform

import (
	"bytes"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/chunks"
	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// function is the state of analysing one context.
type function struct {
	*analysis
	*shape
	view  *view
	facts fastmap.Objects[*record]
	// splits is set for a block that ends in one; under, for a block that only some
	// of the threads reach because of one.
	splits, under []*split
	changed       bool

	// A difference can need a round for each level of a nest of loops. So a round takes
	// only the steps that are stale: those that have read something which has changed since.
	stale        []byte // 1 or 0, for each step
	step         int    // the one that is being taken
	blockReaders []*reader
	records      chunks.List[record]
	readers      chunks.List[reader]
}

// Resolve returns the value that v stands for, in a variable or in the view.
func (f *function) Resolve(v value.Value) value.Value { return f.view.resolve(v) }

// A record holds what is known of a value.
type record struct {
	fact    fact
	known   bool
	readers *reader
}

// A reader is a link in a list of steps.
type reader struct {
	step int
	next *reader
}

// solve starts from everything being uniform, and spreads differences until
// nothing changes.
func (f *function) solve() {
	type step struct {
		block int
		node  any
	}
	var steps []step
	f.view.walk(func(b int, n any) { steps = append(steps, step{b, n}) })
	f.splits, f.under = make([]*split, len(f.Blocks)), make([]*split, len(f.Blocks))
	f.stale, f.blockReaders = bytes.Repeat([]byte{1}, len(steps)), make([]*reader, len(f.Blocks))
	for f.changed = true; f.changed; {
		f.changed = false
		for f.step = -1; f.advance(); {
			switch b, n := steps[f.step].block, steps[f.step].node; n := n.(type) {
			case *llir.InstPhi:
				f.updatePhi(b, n)
			case *llir.TermCondBr:
				f.branch(b, n, n.Cond)
			case *llir.TermSwitch:
				f.branch(b, n, n.X)
			case *derived:
				f.write(n, n.fact(f))
			case value.Value:
				f.write(n, f.transfer(n))
			}
		}
	}
}

// advance moves to the next stale step, if this round has one.
func (f *function) advance() bool {
	skipped := bytes.IndexByte(f.stale[f.step+1:], 1)
	if skipped >= 0 {
		f.step += 1 + skipped
		f.stale[f.step] = 0
	}
	return skipped >= 0
}

// watch adds the current step to a list.
func (f *function) watch(list **reader) {
	if *list == nil || (*list).step != f.step {
		*list = f.readers.Add(reader{f.step, *list})
	}
}

// wake makes the steps of a list stale, and empties it.
func (f *function) wake(list **reader) {
	for ; *list != nil; *list = (*list).next {
		f.stale[(*list).step] = 1
	}
}

func (f *function) record(v value.Value) *record {
	r := f.facts.Get(v)
	if r == nil {
		r = f.records.Add(record{})
		f.facts.Set(v, r)
	}
	return r
}

func (f *function) read(v value.Value) (x fact, known bool) {
	switch v.(type) {
	case *llir.Param, *input, *derived:
	default:
		if ll.HeadOf(v).Op == 0 {
			return fact{}, false // a constant
		}
	}
	r := f.record(v)
	f.watch(&r.readers)
	return r.fact, r.known
}

func (f *function) write(v value.Value, x fact) {
	if r := f.record(v); !r.known || r.fact != x {
		r.fact, r.known = x, true
		f.wake(&r.readers)
	}
}
