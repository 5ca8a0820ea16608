// Package uniform finds the barriers and warp operations that only some threads
// of their group reach.
//
// For each integer it tracks how many of the low bits can differ among the threads
// of a block, a warp group or a warp. So it knows that tid/32, tid < 64 and a loop that starts at
// tid and steps by 32 are the same for a whole warp. It sees through variables, structs
// and arrays, and it follows each call with what is known of that call's arguments.
//
// Where it cannot tell, as for memory whose address is stored, it takes a value
// to be uniform: a report always comes with a chain of operations that leads from
// a thread's own state to the branch. It assumes that a block's x extent is a
// multiple of 64, unless the launch bounds say otherwise.
package uniform

import (
	"fmt"
	"slices"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Group is the set of threads that must stay together.
type Group uint8

// The groups.
const (
	Warp Group = iota
	WarpGroup
	Block
)

// size returns the most threads that the group has.
func (g Group) size() int {
	return [...]int{Warp: target.WarpSize, WarpGroup: 4 * target.WarpSize, Block: target.MaxBlockThreads}[g]
}

// Finding is an operation that part of the group can miss.
type Finding struct {
	Group Group
	// At is the operation, or the call that leads to it.
	At, Operation *llir.InstCall
	// Branch divides the threads, because of the value of Source. Both are nil if the
	// group is not whole, because the kernel's block has only so many Threads.
	Branch, Source ll.Node
	Threads        int
	// Exits is set if the threads that miss the operation end without doing more.
	Exits bool
}

type analysis struct {
	module      *llir.Module
	annotations *ll.Annotations
	checker     typecheck.Checker
	ssa         func(*llir.Func) *flow.SSA
	group       Group
	bounds      target.Bounds // of the kernel being followed
	findings    []Finding
	reported    map[ll.Node]bool
	// lanesApart holds the calls that only some lanes of a warp reach.
	lanesApart map[*llir.InstCall]bool
	spans      map[walk]span

	pointers   map[*llir.Func]*pointers
	views      map[viewKey]*view
	viewCount  map[*llir.Func]int
	boundCalls []*boundCall

	shapes    map[*llir.Func]*shape
	summaries map[context]*summary
	contexts  map[*llir.Func]int
}

// A context is a function with what is known when it is called.
type context struct {
	viewKey
	bounds    target.Bounds
	arguments string
}

type summary struct {
	result    fact
	outputs   []fact
	operation *llir.InstCall // the first that a call leads to, or nil
	unfilled  *llir.InstCall // the first for a warp group that a partial one reaches, or nil
	findings  []Finding
	calls     []*summary
	published bool
}

// maxContexts bounds the work on one function. Further calls get a context in
// which nothing is known, and so nothing is reported.
const maxContexts = 32

// Analyze returns the findings of a module. ssa gives the view of a well-formed
// function, and nil for any other.
func Analyze(m *llir.Module, annotations *ll.Annotations, ssa func(*llir.Func) *flow.SSA) []Finding {
	a := &analysis{module: m, annotations: annotations, ssa: ssa, reported: map[ll.Node]bool{}, lanesApart: map[*llir.InstCall]bool{}, shapes: map[*llir.Func]*shape{}}
	a.pointers, a.views, a.viewCount = map[*llir.Func]*pointers{}, map[viewKey]*view{}, map[*llir.Func]int{}
	a.buildViews()
	a.run(Warp)
	if slices.ContainsFunc(m.Funcs, usesWarpGroups) {
		a.run(WarpGroup) // what its warps already miss is not reported again
	}
	clear(a.reported)
	a.run(Block)
	return a.findings
}

func (a *analysis) run(group Group) {
	a.group, a.summaries, a.contexts, a.spans = group, map[context]*summary{}, map[*llir.Func]int{}, map[walk]span{}
	for _, k := range a.annotations.Kernels {
		a.bounds = target.Bounds{MaxBlock: k.Bounds.MaxBlock}
		if block := k.Bounds.Block; min(block.X, block.Y, block.Z) >= 0 {
			a.bounds.Block = block
		}
		s := a.summarize(viewKey{fn: k.Func}, nil)
		if a.publish(s); s.unfilled != nil {
			a.findings = append(a.findings, Finding{Group: WarpGroup, At: s.unfilled, Operation: s.unfilled, Threads: a.bounds.Block.Count()})
		}
	}
	a.bounds = target.Bounds{}
	for _, f := range a.module.Funcs { // those that only other modules or pointers call
		if a.contexts[f] == 0 {
			a.publish(a.summarize(viewKey{fn: f}, nil))
		}
	}
}

// partialGroup reports whether a block is being followed whose last warp group is not whole.
func (a *analysis) partialGroup() bool {
	return a.group == Block && a.bounds.Block != target.Dim{} && a.bounds.Block.Count()%WarpGroup.size() != 0
}

// publish reports the findings of a context and of those that it finally calls.
// Contexts that were only tried on the way to a fixed point stay silent.
func (a *analysis) publish(s *summary) {
	if s.published {
		return
	}
	s.published = true
	for _, f := range s.findings {
		if !a.reported[f.At] {
			a.reported[f.At], a.findings = true, append(a.findings, f)
		}
	}
	for _, callee := range s.calls {
		a.publish(callee)
	}
}

// summarize takes what is known of the parameters, and then of the view's inputs.
func (a *analysis) summarize(of viewKey, arguments []fact) *summary {
	f, key := of.fn, context{viewKey: of, bounds: a.bounds}
	for _, arg := range arguments {
		key.arguments += fmt.Sprint(arg.varying, arg.zeros, arg.constant, arg.value, arg.byThread, arg.index, arg.agreed, ";")
	}
	if a.summaries[key] == nil && a.contexts[f] >= maxContexts {
		key, arguments = context{viewKey: of}, nil
	}
	if s := a.summaries[key]; s != nil {
		return s // of a recursive call, what is known so far
	}
	s := new(summary)
	a.summaries[key] = s
	a.contexts[f]++
	if ssa := a.ssa(f); ssa != nil {
		if a.shapes[f] == nil {
			a.shapes[f] = a.newShape(ssa, a.annotations.Kernel(f) != nil)
		}
		fn := &function{analysis: a, shape: a.shapes[f], view: a.views[of]}
		for i, x := range arguments {
			if i < len(f.Params) {
				fn.write(f.Params[i], x)
			} else {
				fn.write(fn.view.inputs[i-len(f.Params)], x)
			}
		}
		fn.solve()
		fn.conclude(s)
	}
	return s
}
