package sim

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A waiter is a strand at a barrier.
type waiter struct {
	*warp
	at strand
}

func (t waiter) thread() thread { return t.warp.thread(t.at.lanes.first(), t.at.step()) }

// A barrier is one of a block's sixteen. It counts whole warps, as the GPU's does.
type barrier struct {
	arrived [target.MaxBlockThreads / warpSize]mask // by warp
	warps   int                                     // in which every live lane has arrived
	want    int                                     // warps, or 0 for all
	first   waiter
	form    *barrierForm // of the first
	waiters []waiter
	past    *view
	// Of the threads that have arrived, so many gave a true operand.
	threads, votes int
}

// barrierForm is what the name of a barrier says. Its step takes the barrier's number, the
// count of threads, and a condition.
type barrierForm struct {
	aligned, counted, waits bool
	reduce                  func(votes, threads int) uint64
}

// barrier compiles any of the intrinsics for the barriers of a block.
func (c *compiler) barrier(call *call) []reg {
	name, args := call.name, call.flatArgs()
	has := func(part string) bool { return strings.Contains(name, part) }
	form := &barrierForm{
		aligned: has(".aligned") || !has("barrier.sync") && !has("barrier.cta"),
		counted: has(".count") || has(".cnt") || name == "barrier", waits: !has(".arrive"),
	}
	in := []reg{c.constant(0), c.constant(0), c.constant(0)}
	if !has("barrier0") {
		in[0] = args[0]
	}
	if form.counted {
		in[1] = args[1]
	}
	if !types.IsVoid(call.result) {
		in[2], form.reduce = args[len(args)-1], func(votes, _ int) uint64 { return uint64(votes) }
		if has(".and") {
			form.reduce = func(votes, threads int) uint64 { return truth(votes == threads) }
		} else if has(".or") {
			form.reduce = func(votes, _ int) uint64 { return truth(votes > 0) }
		}
	}
	fixed := c.allConstant(in[:2])
	return c.act(busy, len(c.widths(call.result)), in, func(w *warp, s *step) {
		for all, rest := w.lanes, w.lanes; rest != 0; rest &^= w.lanes {
			id, count := w.regs[s.in[0]][rest.first()], w.regs[s.in[1]][rest.first()]
			if w.lanes = rest; !fixed {
				w.lanes = rest.where(&w.regs[s.in[0]], id).where(&w.regs[s.in[1]], count)
			}
			if id > 15 || form.counted && (count == 0 || count%warpSize != 0) || form.aligned && w.lanes != all {
				panic(w.fault(rest.first(), ruleBarrier, "use one number from 0 to 15 and one multiple of 32 in the whole warp", "comes to barrier %d for %d threads", id, count))
			}
			w.arrive(int(id), int(count/warpSize), form, &w.regs[s.in[2]])
		}
	})
}

func (w *warp) arrive(id, warps int, form *barrierForm, condition *row) {
	b, me := &w.block.barriers[id], waiter{w, w.strand}
	if w.block.gathering>>id&1 == 0 {
		w.block.gathering |= 1 << id
		b.first, b.want, b.form = me, warps, form
	}
	if b.first.at.step() != w.step() || b.want != warps {
		w.checkAgreement(b, warps, form)
	} else if form.aligned && warps == 0 {
		w.checkSameCalls(b.first)
	}
	if form.reduce != nil {
		b.threads, b.votes = b.threads+w.lanes.count(), b.votes+(w.lanes&^w.lanes.where(condition, 0)).count()
	}
	if warps != 0 {
		b.past = join(b.past, w.past(w.lanes))
	}
	if w.stop = true; form.waits {
		b.waiters = append(b.waiters, me)
	} else {
		w.resume(w.strand)
	}
	if b.arrived[w.index] |= w.lanes; b.arrived[w.index]&w.live == w.live {
		b.arrived[w.index], b.warps = 0, b.warps+1
		w.block.tryBarrier(id)
	}
}

const hintBarrier = "move the barrier out of the branch or loop, or make the condition the same in all threads"

// checkAgreement compares an arrival with those before it. All threads must come to the same
// aligned barrier if it is for the whole block, and else all lanes of a warp.
func (w *warp) checkAgreement(b *barrier, warps int, form *barrierForm) {
	other, differs := b.first, b.want != warps || form.aligned && b.form.aligned && warps == 0
	for _, t := range b.waiters {
		if t.warp == w && form.aligned && t.at.step() != w.step() {
			other, differs = t, true
		}
	}
	if differs {
		f := w.fault(w.lanes.first(), ruleBarrier, hintBarrier, "comes to this barrier")
		panic(w.launch.with(f, ", but", other.thread(), "came to another"))
	}
}

// checkSameCalls compares the calls through which two strands came to one barrier. A barrier in a
// function is one for each call, as it is once that is inlined.
func (w *warp) checkSameCalls(first waiter) {
	for f, g := w.frame, first.at.frame; f != g && f.caller != nil && g.caller != nil; f, g = f.caller, g.caller {
		if mine, theirs := f.call(), g.call(); mine != theirs {
			fault := w.launch.fault(w.thread(w.lanes.first(), mine), ruleBarrier, hintBarrier, "comes to a barrier through this call")
			panic(w.launch.with(fault, ", but", first.warp.thread(first.at.lanes.first(), theirs), "came through another"))
		}
	}
}

// tryBarrier lets the waiters go on if enough warps have arrived.
func (k *block) tryBarrier(id int) {
	b := &k.barriers[id]
	if b.want == 0 && b.warps < k.liveWarps || b.warps < b.want || b.warps == 0 {
		return
	}
	if b.want == 0 {
		k.checkNoneSkipped(b)
		k.orderThreads()
	}
	for _, t := range b.waiters {
		if s := t.at.step(); len(s.out) > 0 && b.form.reduce != nil {
			t.at.lanes.fill(&t.at.frame.registers[s.out[0]], b.form.reduce(b.votes, b.threads))
		}
		if b.past != nil {
			t.learn(t.at.lanes, b.past)
		}
		t.resume(t.at)
	}
	*b = barrier{waiters: b.waiters[:0]}
	k.gathering &^= 1 << id
}

func (k *block) checkNoneSkipped(b *barrier) {
	for _, w := range k.warps {
		if other, found := w.skipped(&b.first.at, allLanes); found {
			l := w.launch
			f := l.fault(b.first.thread(), ruleBarrier, hintBarrier, "waits at this barrier")
			panic(l.with(f, ", but", other, "went past it and ended"))
		}
	}
}

// threadsEnded completes the barriers that waited only for threads of w which have now ended.
func (k *block) threadsEnded(w *warp) {
	if w.live == 0 {
		k.liveWarps--
		k.cluster.liveWarps--
	}
	for id := range mask(k.gathering).lanes() {
		if b := &k.barriers[id]; w.live != 0 && b.arrived[w.index]&w.live == w.live {
			b.arrived[w.index], b.warps = 0, b.warps+1
		}
		k.tryBarrier(id)
	}
	if k.cluster.barrier.arrived != nil {
		k.cluster.tryBarrier()
	}
}

// clusterBarrier is the barrier of all threads of a cluster, with separate steps to arrive and to wait.
type clusterBarrier struct {
	arrived, passed map[*warp]mask // in this phase; in the last one, but have yet to wait
	past, done      *view
	waiters         []waiter
}

func (c *compiler) clusterBarrier(call *call) []reg {
	relaxed := strings.Contains(call.name, ".relaxed")
	return c.act(busy, 0, nil, func(w *warp, _ *step) {
		b := &w.cluster.barrier
		if b.arrived == nil {
			b.arrived, b.passed = map[*warp]mask{}, map[*warp]mask{}
		}
		if strings.Contains(call.name, ".wait") {
			b.waiters, w.stop = append(b.waiters, waiter{w, w.strand}), true
		} else if twice := (b.arrived[w] | b.passed[w]) & w.lanes; twice != 0 {
			panic(w.fault(twice.first(), ruleBarrier, "wait after each arrival", "arrives at the cluster's barrier twice"))
		} else if b.arrived[w] |= w.lanes; !relaxed {
			b.past = join(b.past, w.past(w.lanes))
		} else {
			for lane := range w.lanes.lanes() {
				b.past = join(b.past, w.fenced(lane, clusterScope))
			}
		}
		w.cluster.tryBarrier()
	})
}

func (c *cluster) tryBarrier() {
	b, complete := &c.barrier, len(c.barrier.arrived) > 0
	for _, w := range c.warps {
		complete = complete && b.arrived[w]&w.live == w.live
	}
	if complete {
		b.arrived, b.passed, b.past, b.done = map[*warp]mask{}, b.arrived, nil, b.past
	}
	still := b.waiters[:0]
	for _, t := range b.waiters {
		if b.passed[t.warp]&t.at.lanes != t.at.lanes {
			still = append(still, t)
			continue
		}
		if b.passed[t.warp] &^= t.at.lanes; b.done != nil {
			t.learn(t.at.lanes, b.done)
		}
		t.resume(t.at)
	}
	b.waiters = still
}
