package check

import (
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Need is what one instruction asks of the target.
type Need struct {
	At ll.Node
	catalog.Need
}

// Needs returns the instructions that not every target has.
func (f *Facts) Needs() []Need { return f.needs() }

func (f *Facts) findNeeds() (needs []Need) {
	var checker typecheck.Checker
	for _, n := range f.AllCode(demanding | Calls) {
		if need := needOf(&checker, n); need.Arch != 0 && need.Targets != catalog.Everywhere || need.Targets == catalog.Nowhere {
			needs = append(needs, Need{n, need})
		}
	}
	return needs
}

// TargetFor returns the target to compile modules for on a GPU. That is its newest plain one, unless
// they need a variant such as sm_90a, and the richest that the GPU runs has all that they need.
func TargetFor(chip target.Arch, modules ...*Facts) target.Arch {
	suffices := func(arch target.Arch) bool {
		return !slices.ContainsFunc(modules, func(f *Facts) bool {
			return slices.ContainsFunc(f.Needs(), func(n Need) bool { return !n.MetBy(arch) })
		})
	}
	plain := target.ForDevice(chip.SM()/10, chip.SM()%10)
	for _, suffix := range []string{"", "a", "f"} { // an unknown chip of a known family runs only "f"
		if arch, err := target.Parse(plain.String() + suffix); err == nil && arch.RunsOn(chip) && suffices(arch) {
			return arch
		}
	}
	return plain
}

// needOf returns what the instruction n of a well-formed module needs.
func needOf(c *typecheck.Checker, n any) catalog.Need {
	if a, ok := ll.AsAccess(n); ok {
		switch {
		case a.Scope == ll.ScopeCluster:
			return catalog.Need{What: "cluster scope", Arch: target.SM90}
		case ll.Space(ll.TypeOf(a.Pointer)) == addrspace.ClusterShared:
			return catalog.Need{What: "cluster-shared memory", Arch: target.SM90}
		case a.Atomic() && !types.IsVector(a.Type) && ll.Bits(a.Type) == 128:
			return catalog.Need{What: "an atomic of 128 bits", Arch: target.SM90}
		case strings.HasPrefix(ll.CacheHintOf(n), "L1::"):
			return catalog.Need{What: "the cache hint " + ll.CacheHintOf(n), Arch: target.SM70}
		case a.Ordered():
			return catalog.Need{What: "an atomic with " + a.Ordering.String() + " ordering", Arch: target.SM70}
		}
	}
	switch i := n.(type) {
	case *llir.InstFence:
		if i.SyncScope == ll.ScopeCluster {
			return catalog.Need{What: "cluster scope", Arch: target.SM90}
		}
	case *llir.InstAlloca:
		if _, constant := ll.IntValue(i.NElems); i.NElems != nil && !constant {
			return catalog.Need{What: "an alloca of variable size", Arch: target.SM52}
		}
	case *llir.InstCall:
		if asm, ok := i.Callee.(*llir.InlineAsm); ok {
			return ptx.NeedOf(asm.Asm, asm.Constraint)
		}
		if f, ok := i.Callee.(*llir.Func); ok && typecheck.IsBuiltin(f) {
			return needOfBuiltin(c, f.GlobalName, i)
		}
	}
	return catalog.Need{}
}

func needOfBuiltin(c *typecheck.Checker, name string, call *llir.InstCall) catalog.Need {
	in, diag := c.Lookup(name)
	if diag != nil {
		return catalog.Need{}
	}
	o, diag := c.Resolve(in, call.Args, ll.TypeOf(call))
	if diag != nil {
		return catalog.Need{}
	}
	form, _ := c.Form(o, call.Args)
	need := catalog.Need{What: in.Name, Targets: form.Targets}
	if need.Arch, need.PTX = form.Targets.Least(); need.Arch != in.MinArch {
		need.What += " with these operands"
	}
	return need
}
