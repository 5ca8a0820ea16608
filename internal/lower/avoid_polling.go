package lower

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// From sm_70, lanes that leave a polling loop go on while others are still in it. ptxas allows for that
// within a function, but lets a callee overwrite the uniform registers that the others need.

// mostInlined is the number of instructions to which inlining may grow a kernel.
const mostInlined = 200_000

// reach describes a lowered function together with all that it calls.
type reach struct {
	size    int  // in instructions, with every call inlined
	yields  bool // in a loop, it would let lanes fall behind
	polls   bool // it has such a loop
	callees []*llir.Func
}

// inlineIntoPollers marks the functions that a polling kernel calls as alwaysinline.
func (l *lowering) inlineIntoPollers() {
	if !slices.ContainsFunc(l.source.Funcs, func(f *llir.Func) bool { return len(f.Blocks) > 0 && l.source.Kernel(f) == nil }) {
		return
	}
	reaches, inlined := map[*llir.Func]*reach{}, map[*llir.Func]bool{}
	for _, f := range l.source.Funcs {
		inlined[l.functions.Get(f)] = l.source.Reentered(f) // it has to stay
	}
	var inline func(f *llir.Func)
	inline = func(f *llir.Func) {
		for _, callee := range reaches[f].callees {
			if !inlined[callee] {
				inlined[callee] = true
				forceInline(callee)
				inline(callee)
			}
		}
	}
	for _, k := range l.source.Kernels {
		f := l.functions.Get(k.Func)
		if r := reachOf(f, reaches); r.polls && r.size <= mostInlined {
			inline(f)
		}
	}
}

func forceInline(f *llir.Func) {
	for n := range ll.Body(f) {
		if asm := ll.AsmOf(n); asm != nil && strings.Contains(asm.Asm, "alloca.u64") {
			return // only a real return frees the memory
		}
	}
	setInlining(f, enum.FuncAttrAlwaysInline)
}

func reachOf(f *llir.Func, reaches map[*llir.Func]*reach) *reach {
	if reaches[f] != nil {
		return reaches[f]
	}
	r := new(reach)
	reaches[f] = r
	inLoop := flow.New(f).MaybeInLoop()
	for i, b := range f.Blocks {
		r.size += len(b.Insts)
		_, ends := b.Term.(*llir.TermUnreachable) // as a failed check does, so it is in no loop, here or in a caller
		for _, inst := range b.Insts {
			yields := yields(inst)
			if call, ok := inst.(*llir.InstCall); ok {
				if callee, ok := call.Callee.(*llir.Func); ok && len(callee.Blocks) > 0 {
					inner := reachOf(callee, reaches)
					r.callees, r.size = append(r.callees, callee), min(r.size+inner.size, mostInlined+1)
					yields, r.polls = inner.yields, r.polls || inner.polls
				}
			}
			yields = yields && !ends
			r.yields, r.polls = r.yields || yields, r.polls || yields && inLoop[i]
		}
	}
	return r
}

var yielding = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(atom\S*\.(cas|exch)|ld\.(volatile|relaxed|acquire)|nanosleep)\b`)
})

// yields reports whether a loop may use inst to wait for another thread.
func yields(inst llir.Instruction) bool {
	switch i := inst.(type) {
	case *llir.InstCmpXchg:
		return true
	case *llir.InstAtomicRMW:
		return i.Op == enum.AtomicOpXChg
	case *llir.InstLoad:
		return i.Volatile
	case *llir.InstCall:
		if asm, ok := i.Callee.(*llir.InlineAsm); ok {
			return yielding().MatchString(asm.Asm)
		}
		return ll.RawName(i.Callee) == "llvm.nvvm.nanosleep"
	}
	return false
}
