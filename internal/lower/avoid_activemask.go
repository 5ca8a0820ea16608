package lower

import (
	"slices"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// LLVM 7 lacks nomerge, so each call that may read the active mask stands between comments
// that no other place has.
const siteComment = "// site "

func (f *function) pinCall(src llir.Instruction) (value.Value, bool) {
	if !f.pinned(src.(*llir.InstCall)) {
		return nil, false
	}
	f.markSite()
	defer f.markSite()
	return f.copyOf(src), true
}

// pinned reports whether call has to be marked, and is not yet.
func (f *function) pinned(call *llir.InstCall) bool {
	_, isAsm := call.Callee.(*llir.InlineAsm)
	callee, direct := call.Callee.(*llir.Func)
	if (isAsm || direct && typecheck.IsBuiltin(callee)) && !readsActiveMask(call) {
		return false
	}
	return f.activeMask().read && !f.activeMask().pinned[f.src]
}

// readsActiveMask reports whether the result of call depends on which lanes reach it together.
func readsActiveMask(call *llir.InstCall) bool {
	name := strings.TrimPrefix(ll.RawName(call.Callee), "llvm.nvvm.")
	if asm, ok := call.Callee.(*llir.InlineAsm); ok {
		return asm.Asm != ptx.MayDiverge && slices.ContainsFunc(ptx.Words(asm.Asm), isActiveMask)
	}
	return isActiveMask(name)
}

func isActiveMask(name string) bool {
	return strings.HasPrefix(name, "activemask") || strings.HasPrefix(name, "vote.") && !strings.Contains(name, "sync")
}

func (f *function) markSite() {
	f.sites++
	f.asm(asm{text: siteComment + strconv.Itoa(f.sites), result: types.Void})
}

type activeMaskSurvey struct {
	read   bool                // by some call
	pinned map[*llir.Func]bool // by an earlier lowering
}

func (l *lowering) surveyActiveMask() activeMaskSurvey {
	s := activeMaskSurvey{pinned: map[*llir.Func]bool{}}
	for f, n := range l.source.AllCode(check.Calls) {
		s.read = s.read || readsActiveMask(n.(*llir.InstCall))
		if text := ll.AsmOf(n); text != nil && strings.HasPrefix(text.Asm, siteComment) {
			s.pinned[f] = true
		}
	}
	return s
}
