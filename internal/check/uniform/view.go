package uniform

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// A view shows a function as it would be after LLVM's SROA: each number in a struct, an array
// or a thread's own memory is a value. Such a value is looked for only when something reads it,
// by the method of Braun et al. Those that pass through a call are its inputs and outputs.
type view struct {
	*analysis
	viewKey
	code    *flow.SSA
	memory  *pointers // nil if the function has none of its own
	returns []int     // the blocks
	steps   int

	points   map[value.Value]point // of the loads and phis of aggregates
	writes   map[site][]*write
	writesTo map[value.Value][]*write // by root
	calls    map[*llir.InstCall]*boundCall

	found    map[question]value.Value
	replaced map[value.Value]value.Value
	// These are not in the module. The solver takes them beside the nodes that are.
	phis          map[int][]*llir.InstPhi
	before, after map[ll.Node][]*derived
	pending       []*llir.InstPhi // that may yet prove needless

	inputs  []*input
	outputs [][]value.Value // with a value for each return
}

// A viewKey is a function, with a '1' for each parameter that points to a thread's own memory.
type viewKey struct {
	fn  *llir.Func
	own string
}

// A point is a node's block, and its number among all nodes.
type point struct {
	node         ll.Node
	block, order int
}

// A boundCall is a call with the view of its callee, and the values of that view's inputs.
type boundCall struct {
	point
	*llir.InstCall
	caller, callee *view
	inputs         []value.Value
}

// An input is a part of a parameter, or of what that points to.
type input struct {
	llir.Param
	param int
	part  part
	index int // among the inputs
}

// A derived value has no instruction, but a rule for its fact.
type derived struct {
	llir.Param
	fact func(*function) fact
}

// unknown is a value that could not be followed. So is any phi that has it.
var unknown value.Value = llir.NewParam("unknown", types.I8)

// maxViewSteps bounds the search in one view. Beyond it, values are unknown.
const maxViewSteps = 1 << 18

// buildViews comes before any solving, since a caller can add to the view of its callee.
func (a *analysis) buildViews() {
	for _, f := range a.module.Funcs {
		a.view(viewKey{fn: f})
	}
	for again := true; again; {
		again = false
		for _, call := range a.boundCalls {
			again = call.bind() || again
		}
	}
}

// view returns nil for a function that is not well formed, or whose view is still being built.
func (a *analysis) view(key viewKey) *view {
	if v, seen := a.views[key]; seen || len(key.fn.Blocks) == 0 || a.ssa(key.fn) == nil || key.own != "" && a.viewCount[key.fn] >= maxContexts {
		return v
	}
	a.views[key] = nil
	a.viewCount[key.fn]++
	v := &view{
		analysis: a, viewKey: key, code: a.ssa(key.fn), points: map[value.Value]point{},
		writes: map[site][]*write{}, writesTo: map[value.Value][]*write{}, calls: map[*llir.InstCall]*boundCall{},
		found: map[question]value.Value{}, replaced: map[value.Value]value.Value{},
		phis: map[int][]*llir.InstPhi{}, before: map[ll.Node][]*derived{}, after: map[ll.Node][]*derived{},
	}
	if key.own != "" || slices.ContainsFunc(key.fn.Params, ll.IsByVal) {
		v.memory = a.pointersOf(key.fn)
	}
	for _, read := range v.scan() {
		v.replace(read)
	}
	a.views[key] = v
	return v
}

// scan notes the writes and calls, and returns the nodes that read a part.
func (v *view) scan() (reads []point) {
	order := 0
	v.code.Walk(func(b int, n ll.Node) {
		order++
		at := point{n, b, order}
		switch i := n.(type) {
		case *llir.InstAlloca:
			if v.memory == nil && !v.code.IsVariable(i) {
				v.memory = v.pointersOf(v.fn)
			}
		case *llir.InstPhi:
			if ll.IsAggregate(i.Typ) {
				v.points[i] = at
			}
		case *llir.InstLoad:
			if _, own := v.placeOf(i.Src); own && ll.IsAggregate(i.ElemType) {
				v.points[i] = at
			} else if own {
				reads = append(reads, at)
			}
		case *llir.InstExtractValue:
			reads = append(reads, at)
		case *llir.InstStore:
			v.noteStore(i, at)
		case *llir.InstCall:
			v.noteCall(i, at)
		case *llir.TermRet:
			v.returns = append(v.returns, b)
		}
	})
	for _, list := range v.writes {
		slices.SortStableFunc(list, func(x, y *write) int { return x.order - y.order })
	}
	return reads
}

// placeOf returns where an address leads, if that is the thread's own memory.
func (v *view) placeOf(address value.Value) (at place, own bool) {
	if v.memory == nil {
		return at, false
	}
	at, own = v.memory.placeOf(address)
	if param, ok := at.root.(*llir.Param); ok && !ll.IsByVal(param) {
		own = own && v.own != "" && v.own[slices.Index(v.fn.Params, param)] == '1'
	}
	return at, own
}

// replace lets a load or an extractvalue of a number stand for the value that was put there.
func (v *view) replace(at point) {
	t := ll.ResultType(at.node)
	if !isNumber(t) {
		return
	}
	var x value.Value
	if load, ok := at.node.(*llir.InstLoad); ok {
		x = v.read(load.Src, part{0, v.sizeOf(t)}, at)
	} else {
		extract := at.node.(*llir.InstExtractValue)
		x = v.member(extract.X, v.partAt(extract.X, extract.Indices))
	}
	if v.settle(); v.resolve(x) != unknown && v.resolve(x) != at.node.(value.Value) {
		v.replaced[at.node.(value.Value)] = x
	}
}

func isNumber(t types.Type) bool { return !ll.IsAggregate(t) && ll.Lanes(t) == 0 }

// resolve returns the value that x stands for.
func (v *view) resolve(x value.Value) value.Value {
	x = v.code.Resolve(x)
	if other := v.replaced[x]; other != nil {
		v.replaced[x] = v.resolve(other)
		return v.replaced[x]
	}
	return x
}

// settle replaces each new phi that has only one value, or an unknown one.
func (v *view) settle() {
	for count := 0; count != len(v.pending); {
		count = len(v.pending)
		v.steps += count
		v.pending = slices.DeleteFunc(v.pending, func(phi *llir.InstPhi) bool {
			var values []value.Value
			for _, inc := range phi.Incs {
				if x := v.resolve(inc.X); x != phi {
					values = append(values, x)
				}
			}
			if v.steps > maxViewSteps {
				values = nil
			}
			if only := sole(values); only != nil {
				v.replaced[phi] = only
			}
			return v.replaced[phi] != nil
		})
	}
	v.pending = nil
}

// sole returns the value that all of a list are, or unknown if any is, and else nil.
func sole(values []value.Value) value.Value {
	switch {
	case len(values) == 0 || slices.Contains(values, unknown):
		return unknown
	case slices.ContainsFunc(values, func(x value.Value) bool { return x != values[0] }):
		return nil
	}
	return values[0]
}

// walk is the SSA's Walk with the values that the view adds.
func (v *view) walk(visit func(block int, n any)) {
	last := -1
	v.code.Walk(func(b int, n ll.Node) {
		for i := 0; b != last && i < len(v.phis[b]); i++ {
			if phi := v.phis[b][i]; v.replaced[phi] == nil {
				visit(b, phi)
			}
		}
		for _, d := range v.before[n] {
			visit(b, d)
		}
		visit(b, n)
		for _, d := range v.after[n] {
			visit(b, d)
		}
		last = b
	})
}
