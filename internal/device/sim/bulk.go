package sim

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

const completesBytes = "mbarrier::complete_tx::bytes"

// bulkUnit is what the sizes and addresses of bulk copies are multiples of.
const bulkUnit = 16

// A bulkCopy is a cp.async.bulk or a cp.reduce.async.bulk. Its step takes the address of the
// destination, that of the source, the size or the coordinates, the mbarrier, and the mask of blocks.
type bulkCopy struct {
	read, write *access
	signal      *access // of its mbarrier, or nil if it ends with its group
	multicast   bool
	reduction   string   // by its name in PTX
	element     ptx.Type // of a reduction that has no tensor map
	axes        int      // of a tensor, or 0
	tensorMap   *access
}

func (in *ptxOp) bulkOp(reduces bool) []reg {
	switch in.async = true; in.Take("commit_group", "wait_group", "prefetch") {
	case "commit_group":
		return in.act(busy, 0, nil, func(w *warp, _ *step) { w.commitBulk() })
	case "wait_group":
		newest, onlyReads := in.immediate(0), in.Flag("read")
		in.require(newest >= 0)
		return in.act(busy, 0, nil, func(w *warp, _ *step) { w.waitForBulk(newest, onlyReads) })
	case "prefetch":
		in.Modifiers = nil
		return nil
	}
	to, from := in.takeSpace(), in.takeSpace()
	b := &bulkCopy{multicast: in.Flag("multicast::cluster")}
	reader, writer, writing := bulkReader, bulkWriter, plainWrite
	if !in.Flag("bulk_group") {
		in.require(in.Flag(completesBytes) && to != addrspace.Global)
		reader, writer, b.signal = barrierEngine, barrierEngine, in.mbarrierAccess(to)
	}
	if reduces {
		b.reduction, writing = in.Take("add", "and", "or", "xor", "min", "max", "inc", "dec"), atomicWrite
		in.require(b.reduction != "")
	}
	in.ignore("L2::cache_hint", "tile", "noftz")
	b.read, b.write = in.asyncAccess(reader, plainRead, from, 0, bulkUnit), in.asyncAccess(writer, writing, to, 0, bulkUnit)
	operands, next := []reg{in.address(0, to), in.address(1, from)}, 2
	if in.Flag("tensor") {
		operands = in.tensorOperands(b, operands)
	} else if operands, next = append(operands, in.operand(2, b32)), 3; reduces {
		b.element = in.typ()
		in.require(b.element.Lanes == 1 && 16 <= b.element.Bits && b.element.Bits <= 64)
	}
	signals := []reg{in.constant(0), in.constant(0)}
	if b.signal != nil {
		signals[0] = in.address(next, to)
	}
	if b.multicast {
		signals[1] = in.operand(next+1, b32)
	}
	return in.act(busy, 0, append(operands, signals...), func(w *warp, s *step) {
		if reduces && to == addrspace.Global && w.needsTurn() {
			return
		}
		w.eachLane(s, func(lane int, _, in []uint64) { b.start(w, lane, in) })
	})
}

// start makes the copy for each block that it goes to.
func (b *bulkCopy) start(w *warp, lane int, in []uint64) {
	to, from, extent, barrier, ranks := in[0], in[1], in[2:len(in)-2], in[len(in)-2], mask(in[len(in)-1])
	if b.signal == nil {
		b.move(w, lane, to, from, extent)
		return
	}
	if !b.multicast {
		ranks = 1
	}
	for rank := range ranks.lanes() {
		if b.multicast {
			to, barrier = w.inBlock(lane, to, uint64(rank)), w.inBlock(lane, barrier, uint64(rank))
		}
		m, _ := w.mbarrierAt(b.signal, lane, barrier)
		w.channel = m.channel
		w.launch.issuers[m.channel].Store(int32(w.index*warpSize + lane))
		bytes := b.move(w, lane, to, from, extent)
		if !w.launch.Unchecked {
			m.past = join(m.past, w.before(barrierEngine, int(m.channel/warpSize), 1<<(m.channel%warpSize), w.tick()))
		}
		w.expectBytes(m, -bytes)
	}
}

// move returns how many bytes it has put into shared memory, if it goes there.
func (b *bulkCopy) move(w *warp, lane int, to, from uint64, extent []uint64) int {
	if b.axes > 0 {
		return b.moveBox(w, lane, to, from, extent)
	}
	size := extent[0]
	if size%bulkUnit != 0 {
		panic(w.fault(lane, ruleAlignment, "round the size up", "makes a bulk copy of %d bytes, which is not a multiple of %d", size, bulkUnit))
	}
	if size > 0 {
		data := w.read(b.read.sized(size), lane, from)
		b.put(w.write(b.write.sized(size), lane, to), data, b.element)
	}
	return int(size)
}

// put copies or reduces elements.
func (b *bulkCopy) put(to, from []byte, t ptx.Type) {
	if b.reduction == "" {
		copy(to, from)
		return
	}
	combine := integerUpdate(integerAtomic(b.reduction, t.Signed()), t.Bits)
	if f := t.Format(); f.Fraction > 0 && (b.reduction == "add" || b.reduction[0] == 'm') {
		combine = floatUpdate("f"+b.reduction, f)
	}
	old, given, size := object{data: to}, object{data: from}, t.Bits/8
	for at := uint64(0); at < uint64(len(from)); at += uint64(size) {
		old.store(at, size, combine(old.load(at, size), given.load(at, size)))
	}
}

func (w *warp) commitBulk() {
	if w.launch.Unchecked {
		return
	}
	now := w.tick()
	for lane := range w.lanes.lanes() {
		w.copies[lane].bulk, w.copying = append(w.copies[lane].bulk, now), true
	}
}

// waitForBulk ends the running lanes' groups, but for the newest so many.
func (w *warp) waitForBulk(newest int, onlyReads bool) {
	for lane := range w.lanes.lanes() {
		if groups := w.copies[lane].bulk; len(groups) > newest {
			until := groups[len(groups)-newest-1]
			if w.learn(1<<lane, w.before(bulkReader, w.index, 1<<lane, until)); !onlyReads {
				w.learn(1<<lane, w.before(bulkWriter, w.index, 1<<lane, until))
			}
		}
	}
}
