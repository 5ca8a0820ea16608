package gpu

// WarpSize is the number of lanes in a warp.
const WarpSize = 32

// Lanes is a set of the lanes of a warp, one bit each. Every lane of the set must reach
// an operation on it, with the same set.
type Lanes uint32

// AllLanes is the whole warp, which the functions without a set work on.
const AllLanes = ^Lanes(0)

// Lane returns the thread's index in its warp, from 0 to 31.
//
//gonvvm:intrinsic sreg.laneid
func Lane() int32 { return 0 }

// ActiveMask returns the lanes that happen to run with this one. Lanes that took the same
// branch need not be among them; to name those, use [Ballot] before it.
//
//gonvvm:intrinsic activemask
func ActiveMask() Lanes { return 1 }

// LanesBelow returns a bit for each lane whose number is less than this one's.
//
//gonvvm:intrinsic sreg.lanemask.lt
func LanesBelow() uint32 { return 0 }

// Sync waits for the lanes, and makes their writes visible to each other.
//
//gonvvm:intrinsic bar.warp.sync
func (Lanes) Sync() {}

// Ballot returns a bit for each of the lanes in which cond is true.
//
//gonvvm:intrinsic vote.ballot.sync
func (Lanes) Ballot(cond bool) uint32 { return uint32(bit(cond)) }

// All returns whether cond is true in each of the lanes.
//
//gonvvm:intrinsic vote.all.sync
func (Lanes) All(cond bool) bool { return cond }

// Any returns whether cond is true in one of the lanes.
//
//gonvvm:intrinsic vote.any.sync
func (Lanes) Any(cond bool) bool { return cond }

// Unanimous returns whether cond is the same in each of the lanes.
//
//gonvvm:intrinsic vote.uni.sync
func (Lanes) Unanimous(cond bool) bool { return true }

// Elect returns true in exactly one of the lanes, the same one each time. It needs sm_90.
func (l Lanes) Elect() bool {
	_, elected := elect(l)
	return elected
}

//gonvvm:intrinsic elect.sync
func elect(Lanes) (lane int32, elected bool) { return 0, true }

// SyncWarp waits for the whole warp, and makes its writes visible to each lane.
func SyncWarp() { AllLanes.Sync() }

// Ballot returns a bit for each lane in which cond is true.
func Ballot(cond bool) uint32 { return AllLanes.Ballot(cond) }

// All returns whether cond is true in every lane.
func All(cond bool) bool { return AllLanes.All(cond) }

// Any returns whether cond is true in some lane.
func Any(cond bool) bool { return AllLanes.Any(cond) }

// Unanimous returns whether cond is the same in every lane.
func Unanimous(cond bool) bool { return AllLanes.Unanimous(cond) }

// Elect returns true in exactly one lane, the same one each time. It needs sm_90.
func Elect() bool { return AllLanes.Elect() }

// Width divides the warp into groups of so many lanes, which shuffle, reduce or scan on their own,
// as in gpu.WarpReduce(x, op, gpu.Width(8)). It is a constant, and a power of two up to 32.
type Width int32

// steps is a primitive that returns the binary logarithm of the width.
func steps(...Width) uint32 { return 0 }

// clamp is a primitive that puts the bits that pick a group above the last lane that can be read.
func clamp(last int32, _ ...Width) int32 { return last }

// Shuffle returns the x of the given lane, modulo the width. T holds no pointer or slice.
func Shuffle[T any](x T, lane int32, width ...Width) T {
	return ShuffleIn(AllLanes, x, lane, width...)
}

// ShuffleUp returns the x of the lane that is delta below this one. A lane with none keeps its own.
func ShuffleUp[T any](x T, delta int32, width ...Width) T {
	return ShuffleUpIn(AllLanes, x, delta, width...)
}

// ShuffleDown returns the x of the lane that is delta above this one. A lane with none keeps its own.
func ShuffleDown[T any](x T, delta int32, width ...Width) T {
	return ShuffleDownIn(AllLanes, x, delta, width...)
}

// ShuffleXor returns the x of the lane whose number is this one's xor bits.
func ShuffleXor[T any](x T, bits int32, width ...Width) T {
	return ShuffleXorIn(AllLanes, x, bits, width...)
}

// ShuffleIn is [Shuffle] among some of the lanes.
func ShuffleIn[T any](lanes Lanes, x T, lane int32, width ...Width) T {
	return byWords(x, func(word uint32) uint32 { return shuffle(lanes, word, lane, clamp(WarpSize-1, width...)) })
}

// ShuffleUpIn is [ShuffleUp] among some of the lanes.
func ShuffleUpIn[T any](lanes Lanes, x T, delta int32, width ...Width) T {
	return byWords(x, func(word uint32) uint32 { return shuffleUp(lanes, word, delta, clamp(0, width...)) })
}

// ShuffleDownIn is [ShuffleDown] among some of the lanes.
func ShuffleDownIn[T any](lanes Lanes, x T, delta int32, width ...Width) T {
	return byWords(x, func(word uint32) uint32 { return shuffleDown(lanes, word, delta, clamp(WarpSize-1, width...)) })
}

// ShuffleXorIn is [ShuffleXor] among some of the lanes.
func ShuffleXorIn[T any](lanes Lanes, x T, bits int32, width ...Width) T {
	return byWords(x, func(word uint32) uint32 { return shuffleXor(lanes, word, bits, clamp(WarpSize-1, width...)) })
}

// byWords is a primitive that applies its function to each 32-bit piece of x.
func byWords[T any](x T, _ func(uint32) uint32) T { return x }

// The operands of these are the lanes, the word, where to read it, and a [clamp].

//gonvvm:intrinsic shfl.sync.idx.i32
func shuffle(_ Lanes, word uint32, _, _ int32) uint32 { return word }

//gonvvm:intrinsic shfl.sync.up.i32
func shuffleUp(_ Lanes, word uint32, _, _ int32) uint32 { return word }

//gonvvm:intrinsic shfl.sync.down.i32
func shuffleDown(_ Lanes, word uint32, _, _ int32) uint32 { return word }

//gonvvm:intrinsic shfl.sync.bfly.i32
func shuffleXor(_ Lanes, word uint32, _, _ int32) uint32 { return word }

// MatchAny returns a bit for each lane whose x has the same bits as this one's. It needs sm_70.
func MatchAny[T any](x T) uint32 { return MatchAnyIn(AllLanes, x) }

// MatchAll returns whether x has the same bits in every lane. It needs sm_70.
func MatchAll[T any](x T) bool { return MatchAllIn(AllLanes, x) }

// MatchAnyIn is [MatchAny] among some of the lanes.
func MatchAnyIn[T any](lanes Lanes, x T) uint32 {
	if !onDevice() {
		return 1
	}
	peers := uint32(lanes)
	byWords(x, func(word uint32) uint32 {
		peers &= matchAny(lanes, word)
		return word
	})
	return peers
}

// MatchAllIn is [MatchAll] among some of the lanes.
func MatchAllIn[T any](lanes Lanes, x T) bool {
	same := true
	byWords(x, func(word uint32) uint32 {
		_, all := matchAll(lanes, word)
		same = same && all
		return word
	})
	return same
}

//gonvvm:intrinsic match.any.sync.i32
func matchAny(Lanes, uint32) uint32 { return 1 }

//gonvvm:intrinsic match.all.sync.i32p
func matchAll(Lanes, uint32) (uint32, bool) { return 1, true }
