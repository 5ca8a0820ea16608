package origin

import (
	"fmt"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// Frame is a function together with what one call passes to it.
type Frame struct {
	*Analysis
	args map[value.Value][]Origin // by parameter
}

// maxFrames bounds the different calls of one function that are followed.
const maxFrames = 64

// Follow visits each call in f, and in the functions that f hands a known pointer to.
// analysisOf gives nil for a function that has no body.
func Follow(f *llir.Func, analysisOf func(*llir.Func) *Analysis, visit func(*llir.InstCall, Frame)) {
	seen := map[*llir.Func]map[string]bool{}
	for work := []Frame{{Analysis: analysisOf(f)}}; len(work) > 0; work = work[1:] {
		in := work[0]
		in.ssa.Walk(func(_ int, n ll.Node) {
			call, ok := n.(*llir.InstCall)
			if !ok {
				return
			}
			visit(call, in)
			callee, _ := call.Callee.(*llir.Func)
			if callee == nil || len(callee.Blocks) == 0 || len(seen[callee]) == maxFrames {
				return
			}
			args, key := in.arguments(call, callee)
			if seen[callee] == nil {
				seen[callee] = map[string]bool{}
			}
			if key != "" && !seen[callee][key] && analysisOf(callee) != nil {
				seen[callee][key], work = true, append(work, Frame{analysisOf(callee), args})
			}
		})
	}
}

// arguments returns what the call passes, and a text that only equal arguments have.
func (in Frame) arguments(call *llir.InstCall, callee *llir.Func) (args map[value.Value][]Origin, key string) {
	args = map[value.Value][]Origin{}
	for i, p := range callee.Params {
		if ll.IsByVal(p) { // a copy
			continue
		}
		for _, o := range in.Each(call.Args[i]) {
			args[p], key = append(args[p], o), key+fmt.Sprintf("%d:%p+%d*%d ", i, o.Object, o.Offset, o.Stride)
		}
	}
	return args, key
}

// Resolve returns the value that v stands for, if it is read from a variable.
func (in Frame) Resolve(v value.Value) value.Value { return in.resolve(v) }

// Each returns the places in known objects that the pointer v can lead to. Unlike
// [Analysis.Of] it looks into the caller, and into both arms of a select.
func (in Frame) Each(v value.Value) []Origin { return in.each(v, lookDepth) }

func (in Frame) each(v value.Value, depth int) (all []Origin) {
	if o := in.Of(v); o.Object != nil {
		if in.args[o.Object] == nil {
			return []Origin{o}
		}
		for _, base := range in.args[o.Object] {
			base.Offset, base.Stride = base.Offset+o.Offset, lowestBit(base.Stride|o.Stride)
			all = append(all, base)
		}
		return all
	}
	if depth == 0 {
		return nil
	}
	var n any = in.resolve(v)
	if inst := ll.AsInstruction(in.resolve(v)); inst != nil {
		n = inst
	}
	switch i := n.(type) {
	case *llir.InstBitCast:
		return in.each(i.From, depth-1)
	case *llir.InstAddrSpaceCast: // such as into the cluster's shared memory
		return in.each(i.From, depth-1)
	case *llir.InstSelect:
		return append(in.each(i.ValueTrue, depth-1), in.each(i.ValueFalse, depth-1)...)
	case *llir.InstGetElementPtr:
		for _, base := range in.each(i.Src, depth-1) {
			if o := in.offset(base, i); o.Object != nil {
				all = append(all, o)
			}
		}
	}
	return all
}

// Past returns how many bytes o lies past a multiple of align in its object, as far as
// that is known. align is a power of two.
func (o Origin) Past(align int64) int64 {
	if o.Stride != 0 {
		align = min(align, o.Stride)
	}
	return o.Offset & (align - 1)
}
