package algo

import (
	"cmp"

	"github.com/gonvvm/gonvvm/device"
)

// Order is the direction of a sort.
type Order uint8

// The orders. Elements that compare equal keep their order in both.
const (
	Ascending Order = iota
	Descending
)

// Sort sets dst to the elements of src in order. dst is as long as src, and can be src. It needs scratch
// memory for another copy.
//
// The result is that of slices.SortStableFunc with cmp.Compare: NaNs come first, and the two zeros are equal.
func Sort[K Number](s *device.Stream, dst, src *device.Buffer[K], order ...Order) error {
	c := call{name: "Sort", stream: s}
	c.needTwin(use(&c, "dst", dst), use(&c, "src", src))
	sort(&c, order, columnOf(dst, src), column{})
	return c.end()
}

// SortPairs is [Sort] for keys that each have a value, which moves with its key.
func SortPairs[K Number, V any](s *device.Stream, dstKeys *device.Buffer[K], dstValues *device.Buffer[V],
	keys *device.Buffer[K], values *device.Buffer[V], order ...Order,
) error {
	c := call{name: "SortPairs", stream: s}
	keysOut, valuesOut := use(&c, "dstKeys", dstKeys), use(&c, "dstValues", dstValues)
	keysIn, valuesIn := use(&c, "keys", keys), use(&c, "values", values)
	c.needLength(valuesIn, keysIn.n)
	c.needTwin(keysOut, keysIn)
	c.needTwin(valuesOut, valuesIn)
	c.needApart(keysOut, valuesOut, valuesIn)
	c.needApart(valuesOut, keysIn)
	sort(&c, order, columnOf(dstKeys, keys), columnOf(dstValues, values))
	return c.end()
}

// column is the keys or the values of a sort, as bytes. It is zero if there are no values.
type column struct {
	*element
	dst, src, spare *device.Buffer[byte]
}

func columnOf[T any](dst, src *device.Buffer[T]) column {
	return column{element: elementFor[T](), dst: device.View[byte](dst), src: device.View[byte](src)}
}

// prepare arranges for so many passes, which go to and fro between dst and a spare buffer. An odd
// number starts with dst, so if that is src, the spare buffer gets a copy.
func (col *column) prepare(c *call, passes int) {
	if col.element == nil {
		return
	}
	inPlace := use(c, "dst", col.dst).start == use(c, "src", col.src).start
	if passes > 1 || inPlace {
		col.spare = c.scratch(col.src.Len())
	}
	if passes%2 == 1 && inPlace && c.err == nil {
		c.err, col.src = device.CopyAsync(c.stream, col.spare, col.src), col.spare
	}
}

// ends returns the arguments that a pass writes and reads.
func (col *column) ends(pass, passes int) (dst, src any) {
	if col.element == nil {
		return nil, nil
	}
	turns := [2]*device.Buffer[byte]{col.spare, col.dst}
	if dst, src = turns[(passes-pass)%2], col.src; pass > 0 {
		src = turns[(passes-pass+1)%2]
	}
	return dst, src
}

// sort is the radix sort of Adinets and Merrill, Onesweep. One launch counts all digits of all keys. Then one
// sweep for each digit, from the lowest, moves every key once.
func sort(c *call, orders []Order, keys, values column) {
	order := cmp.Or(orders...)
	c.need(len(orders) <= 1 && order <= Descending, "give one order at most, Ascending or Descending")
	n, passes := keys.src.Len()/keys.size, keys.size
	if c.err != nil || n == 0 {
		return
	}
	keys.prepare(c, passes)
	values.prepare(c, passes)
	info := c.dev.Info()
	p := newSweep(keys.element, values.element, info.Limits.SharedPerBlock)
	portion := min(n, maxPortion/p.length()*p.length())
	portions, rows := ceilDiv(n, portion), ceilDiv(portion, p.length())

	// A pass has a row of offsets before and after each portion. Each launch has a ticket, and clears the board of the next.
	offsetsSize, ticketsSize, boardSize := passes*(portions+1)*radix, passes*portions, rows*radix/2
	state := c.zeros(offsetsSize + ticketsSize + 2*boardSize)
	next := 0
	take := func(words int) *device.Buffer[uint64] {
		next += words
		return state.Slice(next-words, next)
	}
	offsets, tickets := take(offsetsSize), device.View[uint32](take(ticketsSize))
	boards := [2]*device.Buffer[uint32]{device.View[uint32](take(boardSize)), device.View[uint32](take(boardSize))}

	flips, padding := keys.order(order)
	room := 16 << 10 // for the counters, whose copies take time to clear
	if n >= 1<<22 {
		room = min(info.Limits.SharedPerBlock-1024, 128<<10)
	}
	census := census{keys.element, tallyFor(passes*radix, room)}
	c.launch(census, nil, census.grid(info, n, keys.size), offsets, (portions+1)*radix, keys.src, n, flips)
	for launch := range passes * portions {
		pass, first := launch/portions, launch%portions*portion
		count, row := min(portion, n-first), (launch+pass)*radix
		keysOut, keysIn := keys.ends(pass, passes)
		valuesOut, valuesIn := values.ends(pass, passes)
		c.launch(p, nil, grid{ceilDiv(count, p.length()), radix, p.shared()}, keysOut, keysIn, valuesOut, valuesIn, first, count,
			pass, int(flips>>(8*pass)&0xff), padding, offsets.Slice(row, row+2*radix),
			tickets.Slice(launch, launch+1), boards[launch%2], boards[1-launch%2], rows)
	}
}

// order returns the bits to flip in a key's digits so that they ascend, and a key that comes last.
func (e *element) order(o Order) (flips, last uint64) {
	if e.signed {
		flips = e.signBit()
	}
	switch {
	case o == Ascending:
		return flips, e.greatest
	case e.float:
		return ^flips, e.greatest + 1 // a NaN
	default:
		return ^flips, e.least()
	}
}
