// Package bitstream writes the container of LLVM's bitcode: nested blocks of records,
// which are lists of numbers packed bit by bit. It knows nothing of what they mean.
//
// The format is described at https://llvm.org/docs/BitCodeFormat.html.
package bitstream

import (
	"encoding/binary"
	"math/bits"
)

// Each entry of a block starts with one of these, or with the number of an abbreviation.
const (
	endBlock = iota
	enterBlock
	defineAbbrev
	unabbreviated
	firstAbbrev
)

// Block is a kind of block.
type Block struct {
	ID uint64
	// Abbrevs are tried in order for each record. One that fits none is written in full.
	Abbrevs []Abbrev
	// Shared is set if [Writer.Share] defines the abbreviations once, for all blocks of the kind.
	Shared bool
}

// width returns the number of bits that start an entry.
func (b *Block) width() uint { return uint(bits.Len(uint(firstAbbrev + len(b.Abbrevs) - 1))) }

// Writer builds a stream in memory.
type Writer struct {
	out     []byte // whole words of 32 bits
	pending uint64 // the bits after those
	count   uint   // of pending bits, less than 32
	scope
	outer []scope
}

// scope is a block that is being written.
type scope struct {
	abbrevs []Abbrev
	width   uint
	start   int // of its contents in out
}

// New starts a stream with its magic number, of four bytes.
func New(magic string) *Writer {
	return &Writer{out: []byte(magic), scope: scope{width: new(Block).width()}}
}

// Within starts a part of a block's contents, which [Writer.Append] puts in its place.
func Within(b *Block) *Writer { return &Writer{scope: scope{abbrevs: b.Abbrevs, width: b.width()}} }

// Append adds a part. The last entry of both must be a block, which ends on a whole word.
func (w *Writer) Append(part *Writer) {
	if w.count != 0 || part.count != 0 {
		panic("bitstream: the parts do not meet between words")
	}
	w.out = append(w.out, part.out...)
}

// Bytes returns the stream, padded to a whole word.
func (w *Writer) Bytes() []byte {
	w.align()
	return w.out
}

// Enter starts a block inside the current one.
func (w *Writer) Enter(b *Block) {
	w.fixed(enterBlock, w.width)
	w.vbr(b.ID, 8)
	w.vbr(uint64(b.width()), 4)
	w.align()
	w.fixed(0, 32) // its length, once that is known
	w.outer, w.scope = append(w.outer, w.scope), scope{b.Abbrevs, b.width(), len(w.out)}
	if !b.Shared {
		w.define(b.Abbrevs)
	}
}

// End ends the current block.
func (w *Writer) End() {
	w.fixed(endBlock, w.width)
	w.align()
	binary.LittleEndian.PutUint32(w.out[w.start-4:], uint32((len(w.out)-w.start)/4))
	last := len(w.outer) - 1
	w.scope, w.outer = w.outer[last], w.outer[:last]
}

// Share writes the block that defines the abbreviations of the shared blocks.
func (w *Writer) Share(blocks ...*Block) {
	const blockInfo, setBlockID = 0, 1
	w.Enter(&Block{ID: blockInfo})
	for _, b := range blocks {
		w.Record(setBlockID, b.ID)
		w.define(b.Abbrevs)
	}
	w.End()
}

// Lengths packs numbers as LLVM does the lengths of strings in a blob.
func Lengths(lengths []uint64) []byte {
	var w Writer
	for _, n := range lengths {
		w.vbr(n, 6)
	}
	return w.Bytes()
}

// fixed writes x, which must fit, in a width of at most 32 bits.
func (w *Writer) fixed(x uint64, width uint) {
	w.pending |= x << (w.count & 31)
	if w.count += width; w.count >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))
		w.pending >>= 32
		w.count -= 32
	}
}

// vbr writes x in chunks of the given width, whose top bit says that another follows.
func (w *Writer) vbr(x uint64, width uint) {
	for more := uint64(1) << (width - 1); x >= more; x >>= width - 1 {
		w.fixed(x&(more-1)|more, width)
	}
	w.fixed(x, width)
}

func (w *Writer) align() { w.fixed(0, -w.count%32) }
