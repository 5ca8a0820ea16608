package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var memoryLimits = Rule{
	Name: "limits",
	Doc: "A kernel's static shared memory and parameters, a function's local memory and the module's constant memory fit the target, " +
		"and a constant count of arrivals or bytes fits an mbarrier.",
	run: func(p *pass) {
		limits := p.Target.Limits()
		p.checkRoom(p.variablesIn(addrspace.Constant), target.MaxConstantBytes, nil, "the module's constant memory", nil, "move a table to global memory")
		p.checkShared(limits.StaticShared)
		for _, k := range p.Kernels {
			slots, _ := p.ParamSlots(k.Func)
			params := make([]item, 0, len(slots))
			for i, s := range slots {
				params = append(params, item{k.Func.Params[i], s.Size, s.SlotAlign})
			}
			p.checkRoom(params, limits.ParamBytes, k.Func, "the parameters of ", k.Func, "pass a pointer to global memory instead")
		}
		for _, f := range p.Funcs {
			p.checkRoom(p.allocas(f), target.MaxLocalBytes, nil, "the local memory of ", f, "use a buffer in global memory")
		}
		for f, n := range p.AllCode(check.Calls) {
			p.checkMBarrierCount(f, n.(*llir.InstCall))
		}
	},
}

func (p *pass) checkMBarrierCount(f *llir.Func, call *llir.InstCall) {
	name, ok := strings.CutPrefix(ll.RawName(call.Callee), "llvm.nvvm.mbarrier.")
	if !ok || len(call.Args) != 2 || strings.Contains(name, "wait") {
		return
	}
	least, what := int64(1), "arrivals"
	if strings.Contains(name, ".tx.") {
		least, what = 0, "bytes"
	}
	if count, fixed := ll.IntValue(p.SSA(f).Resolve(call.Args[1])); fixed && (count < least || count > ll.MaxMBarrierCount) {
		p.errorf(call, fmt.Sprintf("use %d to %d", least, ll.MaxMBarrierCount), "an mbarrier cannot count %d %s", count, what)
	}
}

// An item takes room in some kind of memory.
type item struct {
	value       value.Value
	size, align int
}

func (p *pass) variablesIn(space addrspace.Space) (items []item) {
	for _, g := range p.Globals {
		if addrspace.Space(g.AddrSpace) == space && g.Init != nil {
			l := p.Of(g.ContentType)
			items = append(items, item{g, l.Size, max(l.Align, int(g.Align))})
		}
	}
	return items
}

func (p *pass) allocas(f *llir.Func) (items []item) {
	for n := range p.Code(f, check.Allocas) {
		if a, ok := n.(*llir.InstAlloca); ok {
			count, fixed := ll.IntValue(a.NElems)
			if !fixed || count < 0 {
				count = 1
			}
			l := p.Of(a.ElemType)
			items = append(items, item{a, int(min(float64(l.Size)*float64(count), ll.MaxSize)), l.Align})
		}
	}
	return items
}

// checkShared counts, for each kernel, the variables that it or its callees use.
func (p *pass) checkShared(limit int) {
	shared := p.variablesIn(addrspace.Shared)
	if total, _ := fill(shared, limit); total <= limit {
		return
	}
	order := make(map[value.Value]int, len(shared))
	for i, it := range shared {
		order[it.value] = i + 1
	}
	for _, k := range p.Kernels {
		var used []item
		for _, v := range p.Reach(k.Func) {
			if order[v] > 0 {
				used = append(used, shared[order[v]-1])
			}
		}
		slices.SortFunc(used, func(a, b item) int { return order[a.value] - order[b.value] })
		p.checkRoom(used, limit, nil, "the static shared memory of ", k.Func, "make the largest array dynamic shared memory")
	}
}

// fill lays the items out, and returns their size and the first that passes the limit.
func fill(items []item, limit int) (total int, first ll.Node) {
	for _, it := range items {
		if total = min(ll.RoundUp(total, it.align)+it.size, ll.MaxSize); total > limit && first == nil {
			first, _ = it.value.(ll.Node)
		}
	}
	return total, first
}

// checkRoom reports at the given node, or else at the item that passes the limit. The
// name of owner, unless it is nil, completes what.
func (p *pass) checkRoom(items []item, limit int, at ll.Node, what string, owner *llir.Func, hint string) {
	total, first := fill(items, limit)
	if first == nil {
		return
	}
	if owner != nil {
		what += ll.Describe(owner)
	}
	const listed = 5
	slices.SortStableFunc(items, func(a, b item) int { return b.size - a.size })
	var parts []string
	for _, it := range items[:min(len(items), listed)] {
		parts = append(parts, fmt.Sprintf("%s takes %d", ll.Describe(it.value), it.size))
	}
	if len(items) > listed {
		parts = append(parts, fmt.Sprintf("and %d more", len(items)-listed))
	}
	p.errorf(cmp.Or(at, first), hint, "%s: %d bytes, but %v allows %d (%s)", what, total, p.Target, limit, strings.Join(parts, ", "))
}
