package rules

import (
	"fmt"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var registerBudgets = Rule{
	Name:     "register-budget",
	Severity: ir.SeverityWarning,
	Doc: "A kernel that moves registers between warp groups has bounds that fix how many it starts with; otherwise ptxas ignores setmaxnreg. " +
		"It shrinks to no more registers than it has, and grows to no fewer.",
	run: func(p *pass) {
		first, inCallee := map[*llir.Func]ll.Node{}, false
		for f, n := range p.AllCode(check.Calls) {
			if _, _, ok := setsRegisters(n); ok && first[f] == nil {
				first[f], inCallee = n, inCallee || p.Kernel(f) == nil
			}
		}
		for _, k := range p.Kernels {
			switch start, fixed := startingRegisters(k.Bounds); {
			case first[k.Func] == nil:
			case !fixed:
				p.errorf(first[k.Func], "set MaxRegisters in its bounds, or MinBlocksPerSM beside the block",
					"setmaxnreg has no effect, since nothing fixes the registers that %s starts with", ll.Describe(k.Func))
			case !inCallee:
				p.checkRegisterMoves(k.Func, start)
			}
		}
	},
}

func setsRegisters(n ll.Node) (count int, grows, ok bool) {
	f := ll.Callee(n)
	if f == nil || !strings.HasPrefix(f.GlobalName, "llvm.nvvm.setmaxnreg.") {
		return 0, false, false
	}
	to, _ := ll.IntValue(ll.Bare(n.(*llir.InstCall).Args[0]))
	return int(to), strings.Contains(f.GlobalName, ".inc."), true
}

// registers is the range of how many a thread can have. The zero value is empty.
type registers struct{ least, most int }

func (r registers) or(other registers) registers {
	if r == (registers{}) {
		return other
	}
	return registers{min(r.least, other.least), max(r.most, other.most)}
}

// startingRegisters returns what the bounds leave to each thread.
func startingRegisters(b target.Bounds) (start registers, fixed bool) {
	// A multiprocessor deals its warps out to four files of registers, in steps of eight.
	const files, perLane, step = 4, 512, 8
	add := func(n int) { start = start.or(registers{n / step * step, ll.RoundUp(n, step)}) }
	if b.MaxRegisters > 0 {
		add(b.MaxRegisters)
	}
	if threads, bounded := mostThreads(b); bounded && b.MinBlocksPerSM > 0 {
		warps := ll.RoundUp(threads/target.WarpSize*b.MinBlocksPerSM, files) / files
		add(min(perLane/max(warps, 1)/step*step, target.MaxRegisters))
		return start, true
	}
	return start, b.MaxRegisters > 0
}

// checkRegisterMoves reports each setmaxnreg that goes the wrong way on every path to it.
func (p *pass) checkRegisterMoves(f *llir.Func, start registers) {
	g := p.Graph(f)
	entering := make([]registers, len(g.Blocks))
	through := func(b int, visit func(n ll.Node, has registers, count int, grows bool)) registers {
		has := entering[b]
		for n := range ll.Nodes(g.Blocks[b]) {
			if g.IsInvalid(n) {
				continue
			}
			if count, grows, ok := setsRegisters(n); ok {
				visit(n, has, count, grows)
				has = registers{count, count}
			}
		}
		return has
	}
	entering[0] = start
	for work := []int{0}; len(work) > 0; work = work[1:] {
		leaving := through(work[0], func(ll.Node, registers, int, bool) {})
		for _, next := range g.Succs[work[0]] {
			if all := entering[next].or(leaving); all != entering[next] {
				entering[next], work = all, append(work, next)
			}
		}
	}
	for _, b := range g.Order {
		through(b, func(n ll.Node, has registers, count int, grows bool) {
			if grows && count < has.least {
				p.errorf(n, fmt.Sprintf("grow to %d or more, or shrink instead", has.least), "a thread with %d registers cannot grow to %d", has.least, count)
			} else if !grows && count > has.most {
				p.errorf(n, fmt.Sprintf("shrink to %d or fewer, or grow instead", has.most), "a thread with %d registers cannot shrink to %d", has.most, count)
			}
		})
	}
}
