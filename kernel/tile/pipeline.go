package tile

import (
	"slices"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/kernel"
)

// Pipeline is a ring of stages in shared memory, with their barriers. The producer fills them in order with [Pipeline.Put].
// Every consumer takes each of them with [Pipeline.Wait], and gives it back with [Pipeline.Release].
type Pipeline struct {
	b             *Block
	stages, least int
	slots         []*slot
	memory        kernel.Shared[kernel.U8]
	full, empty   kernel.MBarrier // one of each for a stage
	// Each side goes round the ring on its own.
	put, taken, released cursor
}

// cursor is a stage, and how often the ring has been gone round.
type cursor struct{ stage, lap *kernel.Var[i32] }

// Slot is a tile that each stage of a pipeline has.
type Slot[V Element] struct{ *slot }

type slot struct {
	layout
	b         *Block
	pipeline  *Pipeline
	offset    int // within a stage
	source    *operand
	turned    bool // the view is a transpose
	multicast bool
}

// AnySlot is a [Slot] of any element.
type AnySlot interface{ untyped() *slot }

func (s *slot) untyped() *slot { return s }

// NewSlot returns a slot for tiles of a matrix, or of the other matrices of its tensor.
//
// The tensor cores read 8-bit floats only along the depth of a product. So give a slot of those the depth
// as its columns, and for a right factor use the slot's transpose.
func NewSlot[V Element](b *Block, of Global[V], rows, columns int) Slot[V] {
	s := &slot{b: b, layout: newLayout[V](b, rows, columns, of.transposed && sizeOf[V]() > 1), source: of.operand, turned: of.transposed}
	if !of.isSet(b) {
		s.source = &operand{described: new(Tensor)}
	}
	s.source.described.Staged = true
	return Slot[V]{s}
}

// Shape returns the number of rows and columns of the slot's tile.
func (s Slot[V]) Shape() (rows, columns int) {
	if s.slot == nil {
		return 0, 0
	}
	return s.layout.Shape()
}

// Multicast promises that all blocks of a cluster put the same tiles into s. Each then loads a part for all. It returns s.
func (s Slot[V]) Multicast() Slot[V] {
	if s.slot != nil && s.b.need(s.b.groups == 0, "a slot is changed after Run has begun", "call Multicast before Run") {
		s.multicast = true
	}
	return s
}

// NewPipeline returns a pipeline of so many stages, each of which has these slots.
func (b *Block) NewPipeline(stages int, slots ...AnySlot) *Pipeline {
	const most = 16
	p := &Pipeline{b: b, stages: min(max(stages, 1), most)}
	p.least = p.stages
	b.need(p.stages == stages, "a pipeline cannot have %d stages", "use 1 to 16", stages)
	b.need(len(slots) > 0, "a pipeline has no slot", "pass those of its stages")
	for _, given := range slots {
		if given == nil || given.untyped() == nil || given.untyped().pipeline != nil || given.untyped().b != b {
			b.need(false, "a slot is nil, or belongs to another pipeline", "give each pipeline slots of its own, from NewSlot")
			continue
		}
		s := given.untyped()
		s.pipeline, s.offset, p.slots = p, p.stageSize(), append(p.slots, s)
	}
	if b.need(b.groups == 0 && len(b.pipelines) < 4, "a pipeline is made after Run has begun, or is the fifth", "make up to four, before Run") {
		b.pipelines = append(b.pipelines, p)
	}
	return p
}

// AtLeast lets p have fewer stages if shared memory is short, down to n, and returns p. A consumer must be able to hold all the stages
// that it waits for before it releases one. Memory is left for stores and for reductions of up to 32 bits, but not for [NewShared] or [Transpose].
func (p *Pipeline) AtLeast(n int) *Pipeline {
	if p != nil && p.b != nil && p.b.need(n >= 1 && n <= p.stages && p.b.groups == 0, "a pipeline of %d stages cannot have at least %d", "use 1 up to its stages, before Run", p.stages, n) {
		p.least = n
	}
	return p
}

func (p *Pipeline) stageSize() (bytes int) {
	for _, s := range p.slots {
		bytes += s.bytes()
	}
	return bytes
}

func (p *Pipeline) needsThreads() bool {
	return slices.ContainsFunc(p.slots, func(s *slot) bool { return !s.isWhole(s.source.aligned, s.turned) })
}

// parts returns how many blocks each load a part of s.
func (s *slot) parts() int {
	if s.multicast && s.lines%(8*s.b.made.Cluster) == 0 {
		return s.b.made.Cluster
	}
	return 1
}

// readers returns the blocks whose consumers must release a stage before it is filled again.
func (p *Pipeline) readers() int {
	n := 1
	for _, s := range p.slots {
		n = max(n, s.parts())
	}
	return n
}

func (p *Pipeline) setUp() {
	b, k := p.b, p.b.Builder
	p.memory, p.full, p.empty = b.allocate(p.stages*p.stageSize()), kernel.NewMBarriers(k, "full", p.stages), kernel.NewMBarriers(k, "empty", p.stages)
	at := func(stage, lap int) cursor {
		return cursor{kernel.NewVar(k, b.Int(stage)), kernel.NewVar(k, b.Int(lap))}
	}
	p.put, p.taken, p.released = at(0, -1), at(p.stages-1, -1), at(0, 0)
	arrivals := 1
	if b.threaded {
		arrivals = 2 * groupSize // once for a thread's stores, and once for its copies
	}
	b.If(b.ThreadX().Lt(b.Int(p.stages)), func() {
		p.full.At(k, b.ThreadX()).Init(k, b.Int(arrivals))
		p.empty.At(k, b.ThreadX()).Init(k, b.Int(p.readers()*b.groups*groupWarps))
	})
}

func (p *Pipeline) advance(c cursor) {
	b, stage := p.b, c.stage.Get()
	last := stage.Eq(b.Int(p.stages - 1))
	c.stage.Set(kernel.Select(last, b.Int(0), stage.Add(b.Int(1))))
	c.lap.Set(c.lap.Get().Add(kernel.Convert[i32](last)))
}

// isFor reports a call from the wrong side.
func (p *Pipeline) isFor(producer bool, call string) bool {
	side := map[bool]string{true: "producer", false: "consumer"}[producer]
	return p != nil && p.b != nil && p.b.need(p.put.stage != nil && p.b.producing == producer, "%s is only for the %s", "move it into that function of Run", call, side)
}

// Load is a tile on its way into a slot.
type Load struct {
	slot  *slot
	start func(stage kernel.Shared[kernel.U8], full kernel.MBarrier)
}

// From returns the load of tile (row, column) of a matrix. That is of the slot's tensor, and turned the same way.
func (s Slot[V]) From(x Global[V], row, column kernel.I32) Load {
	if s.slot == nil || !s.b.need(x.operand == s.source && x.transposed == s.turned, "the slot was made for another tensor, or for its transpose", "load from the view that NewSlot was given") {
		return Load{s.slot, func(kernel.Shared[kernel.U8], kernel.MBarrier) {}}
	}
	return Load{s.slot, func(stage kernel.Shared[kernel.U8], full kernel.MBarrier) {
		if to := sharedAt[V](s.b, stage.At(s.b.Int(s.offset)), s.layout); s.b.threaded {
			to.copy(x, row, column)
		} else {
			to.fetch(x, row, column, s.parts(), full)
		}
	}}
}

// fetch has TMA bring one of so many parts of each panel, to all blocks of the cluster.
func (x Shared[V]) fetch(from Global[V], row, column i32, parts int, full kernel.MBarrier) {
	b, lines := x.b, x.lines/parts
	line, place := along(x.transposed, row, column)
	first, boxes := b.Int(0), from.boxes(lines, x.span)
	var toAll []kernel.CopyOption
	if parts > 1 {
		first, toAll = b.rank().Mul(b.Int(lines)), append(toAll, kernel.Multicast(kernel.Const[kernel.U16](b.Builder, 1<<parts-1)))
	}
	top, left := b.first(line, x.lines).Add(first), b.first(place, x.length)
	for at := 0; at < x.length; at += x.perSpan() {
		to := x.start.At(first.Mul(b.Int(x.perSpan()))).At(b.Int(at * x.lines))
		boxes.Load(b.Builder, to, from.coordinates(top, left.Add(b.Int(at))), full, toAll...)
	}
}

// Put waits until the next stage is free, and starts to fill it. It takes a load for each slot, in their order.
func (p *Pipeline) Put(loads ...Load) {
	if !p.isFor(true, "Put") || !p.b.need(slices.EqualFunc(loads, p.slots, func(l Load, s *slot) bool { return l.slot == s }),
		"the loads are not those of the pipeline's %d slots", "pass one for each, in the order of NewPipeline", len(p.slots)) {
		return
	}
	b, k, stage := p.b, p.b.Builder, p.put.stage.Get()
	full := p.full.At(k, stage)
	p.empty.At(k, stage).Wait(k, p.put.lap.Get())
	if !b.threaded {
		bytes := 0
		for _, s := range p.slots {
			bytes += s.lines * s.length * s.size
		}
		full.ArriveExpecting(k, b.Int(bytes))
	}
	for _, l := range loads {
		l.start(p.stageAt(stage), full)
	}
	if b.threaded {
		full.Arrive(k)
		full.ArriveAfterCopies(k)
	}
	p.advance(p.put)
}

func (p *Pipeline) stageAt(stage i32) kernel.Shared[kernel.U8] {
	return p.memory.At(stage.Mul(p.b.Int(p.stageSize())))
}

// Wait waits until the next stage is full. Its tiles are then those of [Slot.Tile].
func (p *Pipeline) Wait() {
	if p.isFor(false, "Wait") {
		b := p.b
		p.advance(p.taken)
		if p.full.At(b.Builder, p.taken.stage.Get()).Wait(b.Builder, p.taken.lap.Get()); b.threaded && b.hopper() {
			b.FenceAsync(addrspace.Shared)
		}
	}
}

// Tile returns the slot's tile in the stage that was last waited for.
func (s Slot[V]) Tile() Shared[V] {
	if s.slot == nil || !s.b.need(s.pipeline != nil, "the slot is in no pipeline", "pass it to NewPipeline") || !s.pipeline.isFor(false, "Tile") {
		return Shared[V]{}
	}
	x := sharedAt[V](s.b, s.pipeline.stageAt(s.pipeline.taken.stage.Get()).At(s.b.Int(s.offset)), s.layout)
	x.inStage = true
	return x
}

// Release gives back the oldest stage that the group holds. The products that read it must have been waited for.
func (p *Pipeline) Release() {
	if !p.isFor(false, "Release") {
		return
	}
	b, empty := p.b, p.empty.At(p.b.Builder, p.released.stage.Get())
	b.SyncWarp()
	b.If(b.lane().Lt(b.Int(p.readers())), func() {
		if p.readers() > 1 {
			empty.ArriveInBlock(b.Builder, b.lane())
		} else {
			empty.Arrive(b.Builder)
		}
	})
	p.advance(p.released)
}
