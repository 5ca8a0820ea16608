package sim

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// tolerance is what a load makes of bytes that were never written.
type tolerance uint8

const (
	strict    tolerance = iota // they are a fault at once
	followed                   // they make the value undefined
	padded                     // likewise, but only if no byte of the integer is written
	widened                    // likewise, but only if no byte of the whole load is
	overwrite                  // they do not matter, as in the rest of the word that a bit-field goes into
)

// findUsers lists the users of the values that toleranceOf asks about.
func (c *compiler) findUsers() {
	c.users = map[value.Value][]ll.Node{}
	var operands []*value.Value
	for _, n := range c.ssa.Code() {
		if call, ok := n.(*llir.InstCall); ok && !c.retries {
			op, asm := c.ops[call], ll.AsmOf(n)
			c.retries = op != nil && slices.Contains(op.Modifiers, "cas") || op == nil && asm != nil && strings.Contains(asm.Asm, ".cas.")
		}
		operands = ll.Operands(operands[:0], n)
		for _, operand := range operands {
			switch v := ll.Bare(*operand).(type) {
			case *llir.InstLoad, *llir.InstAnd, *llir.InstOr:
				c.users[v] = append(c.users[v], n)
			}
		}
	}
}

// findPairs finds the loads with which rustc moves a local pair of scalars. Either can be the missing payload of an enum.
func (c *compiler) findPairs() {
	c.inPair = map[*llir.InstLoad]bool{}
	var previous *llir.InstLoad
	opaque := ll.Speller{Opaque: true}
	for _, n := range c.ssa.Code() {
		switch n := n.(type) {
		case *llir.InstBitCast, *llir.InstGetElementPtr, *llir.InstTrunc:
		case *llir.InstLoad:
			offset, _ := opaque.Through(n.Src).(*llir.InstGetElementPtr)
			if previous != nil && offset != nil && ll.Equal(offset.ElemType, types.I8) && opaque.Through(offset.Src) == opaque.Through(previous.Src) {
				_, local := opaque.Through(offset.Src).(*llir.InstAlloca)
				c.inPair[previous], c.inPair[n] = local, local
			}
			previous = n
		default:
			previous = nil
		}
	}
}

// toleranceOf judges a load by its users.
func (c *compiler) toleranceOf(load *llir.InstLoad) tolerance {
	users := c.users[load]
	switch {
	case c.inPair[load]:
		return overwrite
	case len(users) == 0 && load.Volatile:
		return strict
	case !types.IsInt(load.ElemType):
		return followed
	case c.setsBitField(load):
		return overwrite
	}
	for _, n := range users {
		switch n.(type) {
		case *llir.InstStore, *llir.InstTrunc, *llir.InstLShr, *llir.InstAShr, *llir.InstShl, *llir.InstAnd,
			*llir.InstPhi, *llir.InstSelect, *llir.InstInsertValue, *llir.InstCall, *llir.TermRet:
		default:
			return followed
		}
	}
	return padded
}

// setsBitField reports whether a loaded word only has fixed bits cleared or set, perhaps others
// put in, and goes back.
func (c *compiler) setsBitField(load *llir.InstLoad) bool {
	for v := value.Value(load); len(c.users[v]) == 1; {
		switch user := c.users[v][0].(type) {
		case *llir.InstStore:
			opaque := ll.Speller{Opaque: true} // which sees through the casts between pointers
			return v != load && opaque.Through(user.Dst) == opaque.Through(load.Src)
		case *llir.InstAnd:
			if _, fixed := user.Y.(*constant.Int); !fixed {
				return false
			}
			v = user
		case *llir.InstOr:
			if _, fixed := user.Y.(*constant.Int); !fixed && v == load {
				return false
			}
			v = user
		default:
			return false
		}
	}
	return false
}

// checkLoaded looks at the state of the bytes that lanes have loaded into a register.
func (w *warp) checkLoaded(to reg, o *object, p part, size uint64, lanes mask, t tolerance) {
	var from *origin
	for lane := range lanes.lanes() {
		offset := w.offsets[lane] + p.offset
		states := o.state[offset:][:p.size]
		i := slices.IndexFunc(states, func(s byteState) bool { return s != written })
		switch {
		case i < 0:
		case t == strict:
			w.checkWritten(o, lane, offset, p.size)
		case t == followed || t == padded && !slices.Contains(states, written) ||
			t == widened && !slices.Contains(o.state[w.offsets[lane]:][:size], written):
			if from == nil { // with a copy of the object, since a local one is used again
				from = &origin{step: w.step(), object: new(*o), offsets: make([]uint64, warpSize)}
			}
			from.lanes, from.offsets[lane] = from.lanes|1<<lane, offset+uint64(i)
		}
	}
	if from != nil {
		w.frame.setUndefined(to, from.lanes, undefined{from.lanes, from, true})
	}
}

// checkStored looks at a register that lanes have stored. What is only copied stays unwritten.
func (w *warp) checkStored(from reg, o *object, p part, lanes mask) {
	u := w.frame.undefined[from]
	if !u.moved || o.state == nil || u.isProduct() {
		w.useUndefined(u, lanes)
		return
	}
	for lane := range (lanes & u.lanes).lanes() {
		o.setState(w.offsets[lane]+p.offset, uint64(p.size), unwritten)
	}
}

// checkWritten is a fault unless all the bytes that a lane reads are written.
func (w *warp) checkWritten(o *object, lane int, offset uint64, size int) {
	if i := slices.Index(o.state[offset:][:size], unwritten); i >= 0 {
		w.readUnwritten(w.thread(lane, w.step()), location{o, offset + uint64(i)})
	}
}

// readUnwritten is the fault. A read of shared memory that comes too early is better reported as
// a race, so that one is held back until the block ends. So is one of local memory, where such a value may have been copied.
func (w *warp) readUnwritten(t thread, at location) {
	if w.cluster.suspicion != nil {
		return
	}
	f := w.launch.fault(t, ruleUnwritten, "write it first: shared and local memory start with no defined value",
		"reads byte %d of %s, which was never written", at.offset%uint64(at.size), at.name)
	if at.space == addrspace.Local && len(w.block.sharedInUse) == 0 {
		panic(f)
	}
	w.cluster.suspicion = f
}

func (o *object) setState(offset, size uint64, state byteState) {
	for i := range o.state[offset:][:size] {
		o.state[offset+uint64(i)] = state
	}
}
