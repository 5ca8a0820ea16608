package sim

import (
	"math/bits"
	"sync"

	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// class is a kind of access. A volatile one counts as atomic, as it does in PTX.
type class uint8

const (
	plainWrite class = iota
	plainRead
	atomicWrite
	atomicRead
	classes
)

// A site is an instruction, with how it uses memory if it does.
type site struct {
	node     ll.Node
	id       uint32 // its place in the program's list, from 1
	class    class
	scope    scope
	ordering enum.AtomicOrdering
	updates  bool   // it reads, too
	volatile bool   // and not atomic in the source
	engine   engine // that makes it for the thread
}

func (s *site) writes() bool { return s.class == plainWrite || s.class == atomicWrite }
func (s *site) atomic() bool { return s.class >= atomicWrite }

func (s *site) verb() string {
	if s.volatile {
		return [...]string{atomicWrite: "write", atomicRead: "read"}[s.class]
	}
	return [...]string{plainWrite: "write", plainRead: "read", atomicWrite: "atomically write", atomicRead: "atomically read"}[s.class]
}

// A stamp is one past access. The zero stamp is none.
type stamp struct {
	block, time uint32
	who         uint32 // the site's id, and below it the thread
}

const maxSites = 1 << (32 - threadBits)

func (s stamp) thread() int { return int(s.who % (1 << threadBits)) }

func (s stamp) sameThread(t stamp) bool { return s.block == t.block && s.thread() == t.thread() }

const pageSize = 4096

// A page holds the past accesses to so many bytes, by cells that are as wide as the
// narrowest access so far. A cell has its last plain write, and two accesses of each other
// class: those that lie furthest apart, which finds every race among threads that only
// barriers of whole blocks and warps order.
type page struct {
	mu       sync.Mutex
	size     int
	cellBits int
	planes   [2 * classes][]stamp // made when first needed
	before   []byte               // global memory as the launch found it, once it is written
}

// observers is the plane of the last atomic that read the cell's present value.
const observers = 2*plainWrite + 1

func (p *page) forget() {
	for _, plane := range &p.planes {
		clear(plane)
	}
}

// refine splits the cells, so that none is wider than 2^cellBits bytes.
func (p *page) refine(cellBits int) {
	for i, old := range &p.planes {
		if old != nil {
			p.planes[i] = make([]stamp, p.cells(cellBits))
			for cell := range p.planes[i] {
				p.planes[i][cell] = old[cell>>(p.cellBits-cellBits)]
			}
		}
	}
	p.cellBits = cellBits
}

func (p *page) cells(cellBits int) int { return (p.size-1)>>cellBits + 1 }

func (p *page) plane(i class) []stamp {
	if p.planes[i] == nil {
		p.planes[i] = make([]stamp, p.cells(p.cellBits))
	}
	return p.planes[i]
}

func (o *object) isGlobal() bool { return o.space == addrspace.Global }

// pageOf returns page i of o. Global memory is shared among the workers, so its pages come locked.
func (w *warp) pageOf(o *object, i uint64, writes bool) *page {
	const widestCell = 4
	p := o.pages[i].Load()
	if p == nil {
		p = &page{size: min(o.size-int(i)*pageSize, pageSize), cellBits: widestCell}
		if !o.pages[i].CompareAndSwap(nil, p) {
			p = o.pages[i].Load()
		} else if o.isGlobal() {
			w.launch.touch(o, i)
		}
	}
	if o.isGlobal() {
		if p.mu.Lock(); writes && p.before == nil && w.launch.undoable {
			p.before = append(p.before, o.data[i*pageSize:][:p.size]...)
		}
	}
	return p
}

// record checks the access of each lane, at its offset, against those before it, and adds it to them.
func (w *warp) record(a *access, o *object, lanes mask) {
	var p *page
	unlock := func() {
		if p != nil && o.isGlobal() {
			p.mu.Unlock()
		}
	}
	defer unlock()
	current, now := ^uint64(0), stamp{w.block.id, w.block.now, a.id<<threadBits | uint32(w.index*warpSize)}
	now.block = w.twin(a.engine)
	needsFence := a.engine > copyEngine && !a.writes() && !o.isGlobal()
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := lanes.first()
		if now.who = now.who&^(warpSize-1) | uint32(lane); a.engine == barrierEngine {
			now.who = a.id<<threadBits | w.channel
		}
		for at, end := w.offsets[lane], w.offsets[lane]+a.size; at < end; at += 1 << p.cellBits {
			if at/pageSize != current {
				unlock()
				current = at / pageSize
				p = w.pageOf(o, current, a.writes())
			}
			if fits := bits.TrailingZeros64(at | end); fits < p.cellBits {
				p.refine(fits)
			}
			if earlier, found := w.recordCell(a, p, int(at%pageSize)>>p.cellBits, lane, now); found && !w.repeats(a, o, lane, earlier) && !w.excused(a, earlier) {
				panic(w.race(a, o, lane, at, earlier))
			}
			if writes := p.planes[2*plainWrite]; needsFence && writes != nil {
				w.checkProxy(o, lane, at, writes[int(at%pageSize)>>p.cellBits])
			}
		}
	}
}

// repeats reports whether a lane stores to shared memory just what an earlier store did, where that is allowed.
// Triton and CUDA's libraries rely on it.
func (w *warp) repeats(a *access, o *object, lane int, earlier stamp) bool {
	if a.stored == nil || o.isGlobal() || w.launch.kernel.program.sites[earlier.who>>threadBits].class != plainWrite {
		return false
	}
	other := earlier.thread() - w.index*warpSize // if that lane is in this very step, its value is not in memory yet
	inStep := earlier.who>>threadBits == a.id && 0 <= other && other < lane && w.lanes.has(other) && w.offsets[other] == w.offsets[lane]
	for i, p := range a.stored {
		values, was := &w.regs[w.step().in[2+i]], o.load(w.offsets[lane]+p.offset, p.size)
		if inStep {
			was = values[other]
		}
		if (values[lane]^was)&ones(p.bits) != 0 {
			return false
		}
	}
	return true
}

// recordCell returns an earlier access that races with this one, or else adds this one.
func (w *warp) recordCell(a *access, p *page, cell, lane int, now stamp) (earlier stamp, found bool) {
	planes := p.planes[:]
	if a.class == plainRead { // the usual case, with less to look at
		if writes := planes[2*plainWrite]; writes != nil && writes[cell].who != 0 && !w.follows(lane, writes[cell]) {
			return writes[cell], true
		}
		if planes = planes[2*atomicWrite:][:2]; planes[0] == nil {
			planes = nil
		}
	} else if planes[observers] != nil && a.class == plainWrite {
		w.forgetObserved(p, cell, lane)
	}
	for _, plane := range planes {
		if plane != nil && plane[cell].who != 0 && !w.follows(lane, plane[cell]) && w.conflicts(a, plane[cell]) {
			return plane[cell], true
		}
	}
	if a.atomic() && w.launch.kernel.listens {
		if p.plane(observers)[cell] = now; a.writes() && !a.updates {
			p.planes[observers][cell] = stamp{}
		}
	}
	first := &p.plane(2 * a.class)[cell]
	if first.who == 0 || a.class == plainWrite || w.follows(lane, *first) || a.engine != noEngine && first.sameThread(now) { // copies end in order
		*first = now
	} else if second := &p.plane(2*a.class + 1)[cell]; second.who == 0 || distance(*first, now) > distance(*first, *second) || w.follows(lane, *second) {
		*second = now
	}
	return stamp{}, false
}

// forgetObserved drops a cell's atomic writes if the lane comes after a read of their outcome. That
// orders them in PTX, so the last thread to count itself may reset the counter with a plain store.
func (w *warp) forgetObserved(p *page, cell, lane int) {
	if s := p.planes[observers][cell]; s.who != 0 && w.follows(lane, s) {
		for _, plane := range p.planes[2*atomicWrite:][:2] {
			if plane != nil {
				plane[cell] = stamp{}
			}
		}
	}
}

// distance is 2 for accesses of different blocks, 1 for different warps, and else 0.
func distance(a, b stamp) uint64 {
	return max(2*truth(a.block != b.block), truth(a.thread()/warpSize != b.thread()/warpSize))
}

// conflicts reports whether two accesses to one place need an order.
func (w *warp) conflicts(a *access, s stamp) bool {
	b := w.launch.kernel.program.sites[s.who>>threadBits]
	if !a.writes() && !b.writes() {
		return false
	}
	return !a.atomic() || !b.atomic() || min(a.scope, b.scope) < w.scopeTo(s.block)
}

// scopeTo returns the least scope that holds this block and another.
func (w *warp) scopeTo(block uint32) scope {
	if block == w.block.id {
		return blockScope
	}
	for _, b := range w.cluster.blocks {
		if b.id == block {
			return clusterScope
		}
	}
	return deviceScope
}

func (w *warp) race(a *access, o *object, lane int, offset uint64, s stamp) *Fault {
	l, other := w.launch, w.launch.kernel.program.sites[s.who>>threadBits]
	hint, verb := "put a barrier between the two, or make both atomic", "which "+other.verb()+"s it"
	if s.block -= uint32(other.engine) * uint32(l.blocks); other.engine == barrierEngine {
		s.who = uint32(l.issuers[s.thread()].Load())
	}
	switch {
	case other.engine == tensorCore:
		hint = "first wait for the group of products, and then pass a barrier; with tiles, the order is Wait, the product, Await and Release"
		verb = "which has not waited for its wgmma"
	case other.engine != noEngine && w.scopeTo(s.block) < deviceScope:
		hint, verb = "first wait for the copy: at its mbarrier, or for its group and then at a barrier", "which has not waited for its copy"
	case a.atomic() && other.atomic():
		hint = "give both a scope that holds the two threads"
	case s.block != w.block.id:
		hint = "blocks run in any order: use separate launches or atomics, or a flag with a release or fence before it and an acquire or fence after it"
	case s.thread()/warpSize == w.index:
		hint = "the lanes of a warp do not run in step: synchronise the warp between the two, or make both atomic"
	}
	f := w.fault(lane, ruleRace, hint, "%ss byte %d of %s", a.verb(), offset, l.nameOf(o))
	return l.with(f, " in a data race with", thread{s.block, s.thread(), other.node}, verb)
}

// first returns the access to a byte of the first of the classes that has one.
func (p *page) first(offset int, of ...class) stamp {
	for _, class := range of {
		if plane := p.planes[2*class]; plane != nil && plane[offset>>p.cellBits].who != 0 {
			return plane[offset>>p.cellBits]
		}
	}
	return stamp{}
}

// threadOf returns who made an access in a launch of so many blocks.
func (k *Kernel) threadOf(s stamp, blocks uint64) thread {
	return thread{uint32(uint64(s.block) % blocks), s.thread(), k.program.sites[s.who>>threadBits].node}
}
