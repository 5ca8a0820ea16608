package lower

import (
	"math/bits"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// A check that fails calls a function of ours before __assertfail. Package checks tells what that does. One function
// for both would hold the arguments of the second during the first, and ptxas gives the whole kernel those registers.
// To name its callers, each function that can fail gets a further parameter, the path of calls that led to it.
// That is a constant wherever the calls are inlined.

// Checks is how a failed check is reported.
type Checks struct {
	// Report is set if this module or one that is linked with it has checks, and the PTX will get their table.
	Report bool
	// MustTrap is set if the linked code is unknown, or has threads that cannot exit early.
	MustTrap bool
	Unit     int // the module's place in the table
}

// sharedSizePTX is the version that has %dynamic_smem_size.
const sharedSizePTX target.PTX = 41

type reporter struct {
	handler  *llir.Func
	failures map[*llir.InstCall]int // their places in the source's list
	digits   map[*llir.InstCall]int // of the calls that can lead to one
	paths    map[*llir.Func]value.Value
	traps    map[value.Value]bool // the functions of kernels whose threads cannot exit early
	waits    map[*llir.Func]bool  // the functions that involve other threads
}

// prepareChecks runs between the declarations and the bodies.
func (l *lowering) prepareChecks() {
	if !l.Checks.Report {
		return
	}
	l.reporter = &reporter{
		failures: map[*llir.InstCall]int{}, digits: map[*llir.InstCall]int{}, paths: map[*llir.Func]value.Value{},
		traps: map[value.Value]bool{}, waits: l.waitingFunctions(),
	}
	l.MinPTX = max(l.MinPTX, sharedSizePTX)
	var failing []*llir.Func
	for i, failure := range l.source.Failures() {
		l.reporter.failures[failure.Call], failing = i, append(failing, failure.Func)
		l.Failures.Checks = append(l.Failures.Checks, failure.Check)
	}
	if len(failing) == 0 {
		return
	}
	l.defineHandler()
	calls, indirect := 0, l.calledIndirectly()
	for _, src := range l.withCallers(failing) {
		if ll.IsLocal(src.Linkage) && l.source.Kernel(src) == nil && !indirect[src] {
			out, path := l.functions.Get(src), &llir.Param{Typ: types.I64}
			out.Params, out.Sig = append(out.Params, path), types.NewFunc(out.Sig.RetType, append(slices.Clip(out.Sig.Params), types.I64)...)
			out.Typ, l.reporter.paths[src], calls = ll.Pointer(out.Sig, addrspace.Generic), path, calls+len(l.source.Callers(src))
		}
	}
	l.Failures.DigitBits = bits.Len(uint(calls))
	for _, k := range l.source.Kernels {
		reach := l.source.Reach(k.Func)
		if slices.ContainsFunc(reach, func(v value.Value) bool { fn, ok := v.(*llir.Func); return ok && l.source.MustStay(fn) }) {
			for _, v := range reach {
				l.reporter.traps[v] = true
			}
		}
	}
}

// withCallers returns the functions and all that lead to them, each once.
func (l *lowering) withCallers(work []*llir.Func) (all []*llir.Func) {
	for seen := map[*llir.Func]bool{}; len(work) > 0; work = work[1:] {
		if fn := work[0]; !seen[fn] {
			seen[fn], all, work = true, append(all, fn), append(work, l.source.Callers(fn)...)
		}
	}
	return all
}

// calledIndirectly returns the symbols that are used in any other way than as a callee.
func (l *lowering) calledIndirectly() map[value.Value]bool {
	found := map[value.Value]bool{}
	note := func(v value.Value) { found[v] = true }
	for _, g := range l.source.Globals {
		if g.Init != nil {
			ll.WalkConstant(g.Init, note)
		}
	}
	for _, a := range l.source.Aliases {
		ll.WalkConstant(a.Aliasee, note)
	}
	for _, n := range l.source.AllCode(check.SymbolUsers | check.CompoundUsers) {
		call, _ := n.(*llir.InstCall)
		for _, op := range ll.Operands(nil, n) {
			if _, direct := (*op).(*llir.Func); !direct || call == nil || op != &call.Callee {
				ll.WalkConstant(ll.Bare(*op), note)
			}
		}
	}
	return found
}

// defineHandler adds a function that takes the arguments of [checks.Report].
func (l *lowering) defineHandler() {
	sig := types.NewFunc(types.Void, types.I32, types.I64, types.I64, types.I64)
	h := &llir.Func{
		GlobalIdent: llir.GlobalIdent{GlobalName: "__gonvvm_fail"}, Sig: sig, Typ: ll.Pointer(sig, addrspace.Generic), Linkage: enum.LinkageInternal,
		FuncAttrs: []llir.FuncAttribute{enum.FuncAttrNoInline, enum.FuncAttrCold, enum.FuncAttrNoUnwind},
		Blocks:    []*llir.Block{{Term: new(llir.TermRet)}},
	}
	var args []value.Value
	for _, t := range sig.Params {
		h.Params = append(h.Params, &llir.Param{Typ: t})
		args = append(args, h.Params[len(args)])
	}
	if l.FlushToZero { // or llc would not inline it into a kernel that polls
		h.FuncAttrs = append(h.FuncAttrs, ll.FlushAttr)
	}
	f := l.editor(h, h.Blocks[0])
	f.asm(asm{text: checks.Report(), constraints: "r,l,l,l,~{memory}", result: types.Void, surveyed: true}, args...)
	l.reporter.handler, l.Funcs = h, append(l.Funcs, h)
}

// passPath completes the direct call that src has become, or reports the failure that it is.
func (f *function) passPath(src, out *llir.InstCall) {
	r := f.reporter
	if r == nil {
		return
	}
	path := r.paths[f.src]
	if path == nil {
		path = ll.Const(types.I64, 0)
	}
	if i, fails := r.failures[src]; fails {
		number, operands := checks.Number(f.Checks.Unit, i), []value.Value{ll.Const(types.I64, 0), ll.Const(types.I64, 0)}
		if f.Checks.MustTrap || r.traps[f.src] {
			number |= checks.MustTrap
		}
		for j, x := range f.source.Failures()[i].Operands {
			operands[j] = f.reinterpret(f.operand(x), types.I64)
		}
		f.add(&llir.InstCall{Callee: r.handler, Args: append([]value.Value{ll.Const(types.I32, int64(int32(number))), path}, operands...)})
	} else if r.paths[src.Callee.(*llir.Func)] != nil {
		if r.digits[src] == 0 { // each version of a loop has the call
			f.Failures.Calls = append(f.Failures.Calls, f.source.Frames(f.src, src))
			r.digits[src] = len(f.Failures.Calls)
		}
		out.Args = append(out.Args, f.immediate(ll.Or, f.immediate(ll.Shl, path, int64(f.Failures.DigitBits)), int64(r.digits[src])))
	}
}
