package uniform

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A place is an address within an alloca, or relative to a parameter.
type place struct {
	root   value.Value
	offset int64
	terms  []term
}

// A term is an index that is not constant.
type term struct {
	index         value.Value
	stride, count int64
	loop          counter // if it is the counter of one
}

// A counter is a loop that takes its index through each number of a constant range.
// The zero counter stands for none, since no loop starts at the entry.
type counter struct{ head, latch, exit int }

// unbounded is the count of an index, or the size of an access, that is not known.
const unbounded = ll.MaxSize

// pointers says where those of a function lead.
type pointers struct {
	*flow.SSA
	places map[value.Value]place
	// escaped holds the roots whose address goes where it is not followed.
	escaped map[value.Value]bool
	heads   map[*llir.InstPhi]int
}

// pointersOf returns nil for a function that is not well formed, or that is still being followed.
func (a *analysis) pointersOf(f *llir.Func) *pointers {
	if p, seen := a.pointers[f]; seen || len(f.Blocks) == 0 || a.ssa(f) == nil {
		return p
	}
	a.pointers[f] = nil
	p := &pointers{a.ssa(f), map[value.Value]place{}, map[value.Value]bool{}, map[*llir.InstPhi]int{}}
	for _, param := range f.Params {
		if types.IsPointer(param.Typ) {
			p.places[param] = place{root: param}
		}
	}
	p.Walk(func(b int, n ll.Node) {
		switch i := n.(type) {
		case *llir.InstPhi:
			p.heads[i] = b
		case *llir.InstAlloca:
			if !p.IsVariable(i) {
				p.places[i] = place{root: i}
			}
		case *llir.InstGetElementPtr:
			if from, ok := p.placeOf(i.Src); ok && types.IsPointer(ll.TypeOf(i)) {
				p.places[i] = p.advance(from, i, &a.checker.Layouts)
			}
		case *llir.InstBitCast, *llir.InstAddrSpaceCast:
			cast, _ := ll.AsCast(n)
			if from, ok := p.placeOf(*cast.From); ok {
				p.places[n.(value.Value)] = from
			}
		}
	})
	var operands []*value.Value
	p.Walk(func(_ int, n ll.Node) {
		operands = ll.Operands(operands[:0], n)
		for _, op := range operands {
			if at, ok := p.placeOf(*op); ok && !a.follows(p, n, op) {
				p.escaped[at.root] = true
			}
		}
	})
	a.pointers[f] = p
	return p
}

func (p *pointers) placeOf(v value.Value) (place, bool) {
	at, ok := p.places[p.Resolve(v)]
	return at, ok && !p.escaped[at.root]
}

// follows reports whether all that n does with the address op is seen.
func (a *analysis) follows(p *pointers, n ll.Node, op *value.Value) bool {
	switch i := n.(type) {
	case *llir.InstLoad, *llir.InstICmp:
		return true
	case *llir.InstStore:
		return op == &i.Dst || p.IsVariable(i.Dst)
	case *llir.InstGetElementPtr, *llir.InstBitCast, *llir.InstAddrSpaceCast:
		return types.IsPointer(ll.ResultType(n))
	case *llir.InstCall:
		fn, ok := i.Callee.(*llir.Func)
		if !ok || len(fn.Blocks) == 0 {
			return isMemoryIntrinsic(i) || strings.HasPrefix(ll.RawName(i.Callee), "llvm.lifetime.")
		}
		for k, param := range fn.Params {
			if op == &i.Args[k] {
				return ll.IsByVal(param) || a.pointersOf(fn) != nil && !a.pointersOf(fn).escaped[param]
			}
		}
	}
	return false
}

func isMemoryIntrinsic(call *llir.InstCall) bool {
	return strings.HasPrefix(ll.RawName(call.Callee), "llvm.mem") && len(call.Args) == 4
}

func (p *pointers) advance(at place, gep *llir.InstGetElementPtr, layouts *ll.Layouts) place {
	t := gep.ElemType
	for i, index := range gep.Indices {
		index = p.unextended(index)
		n, fixed := ll.IntValue(index)
		if i > 0 && types.IsStruct(t) {
			at.offset, t = at.offset+int64(layouts.Of(t).Offsets[n]), ll.Member(t, int(n))
			continue
		}
		step := term{index: index, count: unbounded}
		if i > 0 {
			step.count, t = int64(ll.Len(t)), ll.Member(t, 0)
		}
		step.stride = int64(layouts.Of(t).Size)
		if loop, from, to := p.counter(index); from < to {
			n, step.count, step.loop = from, to-from, loop
		}
		if at.offset += n * step.stride; !fixed && step.stride > 0 {
			at.terms = append(slices.Clip(at.terms), step)
		}
	}
	return at
}

func (p *pointers) unextended(v value.Value) value.Value {
	v = p.Resolve(v)
	if cast, ok := ll.AsCast(v); ok && (cast.Op == ll.SExt || cast.Op == ll.ZExt) {
		return p.unextended(*cast.From)
	}
	return v
}

// counter returns the loop in which v goes from one constant up to another, or an empty range.
func (p *pointers) counter(v value.Value) (loop counter, from, to int64) {
	phi, ok := v.(*llir.InstPhi)
	for i := 0; ok && len(phi.Incs) == 2 && i < 2; i++ {
		from, fixed := ll.IntValue(p.Resolve(phi.Incs[1-i].X))
		next, adds := p.Resolve(phi.Incs[i].X).(*llir.InstAdd)
		if !fixed || !adds || p.Resolve(next.X) != v {
			continue
		}
		step, _ := ll.IntValue(next.Y)
		loop.head = p.heads[phi]
		loop.latch, _ = p.Index(phi.Incs[i].Pred)
		if to, loop.exit = p.bound(loop.head, phi); loop.exit == 0 {
			to, loop.exit = p.bound(loop.latch, next)
		}
		if step == 1 && loop.exit != 0 {
			return loop, from, to
		}
	}
	return counter{}, 0, 0
}

// bound returns the constant that block b holds v below, and where it leaves to otherwise, or zeros.
func (p *pointers) bound(b int, v value.Value) (to int64, exit int) {
	if branch, ok := p.Blocks[b].Term.(*llir.TermCondBr); ok {
		if test, ok := branch.Cond.(*llir.InstICmp); ok && (test.Pred == enum.IPredSLT || test.Pred == enum.IPredULT) && p.Resolve(test.X) == v {
			if to, ok = ll.IntValue(p.Resolve(test.Y)); ok {
				exit, _ = p.Index(branch.TargetFalse)
			}
		}
	}
	return to, exit
}

// covering returns the outermost loop by which an access in block b comes to each address
// that the place can be, if there is one.
func (p *pointers) covering(at place, b int) (loop counter, ok bool) {
	for _, t := range slices.Backward(at.terms) {
		if t.loop == (counter{}) || t.loop == loop || !p.Dominators().Dominates(b, t.loop.latch) || !p.Dominators().Dominates(t.loop.head, b) {
			return counter{}, false
		}
		loop, b = t.loop, t.loop.head
	}
	return loop, len(at.terms) > 0
}

// relative returns x as a part of the access at this place that starts nearest before it.
func (at place) relative(x part) part {
	x.offset -= at.offset
	for _, t := range slices.SortedFunc(slices.Values(at.terms), func(a, b term) int { return int(b.stride - a.stride) }) {
		x.offset -= max(min(x.offset/t.stride, t.count-1), 0) * t.stride
	}
	return x
}

// offsets returns each that the place can have, or nil if they are more than most.
func (at place) offsets(most int64) []int64 {
	all := []int64{at.offset}
	for _, t := range at.terms {
		if t.count < 1 || t.count > most/int64(len(all)) {
			return nil
		}
		for _, first := range all {
			for i := int64(1); i < t.count; i++ {
				all = append(all, first+i*t.stride)
			}
		}
	}
	return all
}
