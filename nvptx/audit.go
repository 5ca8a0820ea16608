package nvptx

import (
	"fmt"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const (
	hintOtherBackend = "use another back end, or a newer one; `gonvvm doctor` lists those installed"
	hintInlinePTX    = "write the instruction as inline PTX, or " + hintOtherBackend
)

// auditor compares a back end's output with the module.
type auditor struct {
	*job
	compiler string
	out      *ptx.Module
	layouts  ll.Layouts
	found    ir.Diagnostics
}

// audit returns what the PTX has lost or changed. Back ends do both in silence.
func (j *job) audit(compiler string, work *backend.Job, lowered *lower.Module, out *ptx.Module) ir.Diagnostics {
	a := auditor{job: j, compiler: compiler, out: out}
	if out.Target != work.Arch.String() || out.Version != work.PTX {
		a.report(nil, hintOtherBackend, "wrote PTX %v for %s, and not PTX %v for %v", out.Version, out.Target, work.PTX, work.Arch)
	}
	for _, k := range j.kernels {
		a.kernel(k)
		a.lines(k, lowered)
	}
	for _, g := range hostVariables(j.module.LLIR()) {
		if !out.Variables[g.GlobalName] {
			a.report(g, hintOtherBackend, "dropped the variable %s", g.GlobalName)
		}
	}
	for _, name := range out.Externs {
		a.extern(name, lowered)
	}
	return a.found
}

func (a *auditor) report(at ll.Node, hint, format string, args ...any) {
	a.found = append(a.found, a.module.Diagnose(at, ruleBackend, a.compiler+" "+fmt.Sprintf(format, args...), hint))
}

func (a *auditor) kernel(k *ll.Kernel) {
	name := k.Func.GlobalName
	entry, ok := a.out.Entries[name]
	if !ok {
		hint := hintOtherBackend
		if ll.IsLocal(k.Func.Linkage) {
			hint = "give the kernel external linkage"
		}
		a.report(k.Func, hint, "dropped the kernel %s", name)
		return
	}

	slots, _ := a.layouts.ParamSlots(k.Func)
	if len(slots) != len(entry.Params) {
		a.report(k.Func, hintOtherBackend, "gave kernel %s %d parameters, and not %d", name, len(entry.Params), len(slots))
		return
	}
	for i, want := range slots {
		if got := entry.Params[i]; got != (ptx.Param{Offset: want.Offset, Size: want.Size}) {
			a.report(k.Func, hintOtherBackend, "gave parameter %d of kernel %s %d bytes at offset %d, and not %d at %d",
				i+1, name, got.Size, got.Offset, want.Size, want.Offset)
			break // the later ones have moved with it
		}
	}

	got := directives(entry.Bounds)
	for _, want := range directives(k.Bounds) {
		if !slices.Contains(got, want) {
			a.report(k.BoundsAt, "remove the bound, or "+hintOtherBackend, "dropped the bound %s of kernel %s", want, name)
		}
	}
}

// lines reports a kernel that has lost the line info that it was given.
func (a *auditor) lines(k *ll.Kernel, lowered *lower.Module) {
	name := k.Func.GlobalName
	entry, kept := a.out.Entries[name]
	if lowered.Lines == nil || !kept || entry.HasLines && a.out.HasLines {
		return
	}
	for f, sub := range lowered.Lines.Subprograms {
		if f.GlobalName == name && sub.Line > 0 {
			a.report(k.Func, "compile without line info, or "+hintOtherBackend, "dropped the line info of kernel %s", name)
		}
	}
}

// directives spells each bound that is set, under its name in PTX.
func directives(b target.Bounds) []string {
	var list []string
	shape := func(name string, d target.Dim) {
		if d != (target.Dim{}) {
			list = append(list, fmt.Sprint(name, " ", d))
		}
	}
	count := func(name string, n int) {
		if n != 0 {
			list = append(list, fmt.Sprint(name, " ", n))
		}
	}
	shape(".maxntid", b.MaxBlock)
	shape(".reqntid", b.Block)
	shape(".reqnctapercluster", b.Cluster)
	count(".minnctapersm", b.MinBlocksPerSM)
	count(".maxnreg", b.MaxRegisters)
	count(".maxclusterrank", b.MaxClusterBlocks)
	return list
}

// driverFunctions are supplied when the PTX is loaded.
var driverFunctions = []string{"vprintf", "malloc", "free", "__assertfail"}

// extern reports a function that the PTX leaves undefined, unless the user meant that.
func (a *auditor) extern(name string, lowered *lower.Module) {
	declared := slices.ContainsFunc(lowered.Funcs, func(f *llir.Func) bool { return f.GlobalName == name && len(f.Blocks) == 0 })
	switch {
	case ll.IsIntrinsicName(name):
		a.report(a.callOf(name, lowered), hintInlinePTX, "does not know %s on %v, and left it undefined", name, a.Arch)
	case ll.IsLibdeviceName(name):
		a.report(a.callOf(name, lowered), "use the libdevice of a newer CUDA toolkit", "did not find %s in libdevice", name)
	case !declared && !slices.Contains(driverFunctions, name):
		a.report(a.callOf(name, lowered), hintOtherBackend, "made up a call of %s, which no GPU provides", name)
	}
}

// callOf returns the user's call that led to a call of name, or else the first kernel.
func (a *auditor) callOf(name string, lowered *lower.Module) ll.Node {
	for _, f := range a.module.LLIR().Funcs {
		for n := range ll.Body(f) {
			if call, ok := n.(*llir.InstCall); ok {
				if callee, ok := call.Callee.(*llir.Func); ok && callee.GlobalName == name {
					return call
				}
			}
		}
	}
	for _, call := range lowered.Unportable { // the overload's suffix depends on the dialect
		if strings.HasPrefix(name+".", call.Entry.Name+".") {
			return call.At
		}
	}
	if len(a.kernels) > 0 {
		return a.kernels[0].Func
	}
	return nil
}
