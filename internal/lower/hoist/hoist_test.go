package hoist_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/printer"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// These tests show that checks are hoisted. That failures stay as they are is for internal/test/randgo.

const file = "testdata/loops.go"

// hoisted lowers the file, and leaves each loop only the version that its guard prefers. A guard that does not hold is then
// a fault, and so is a loop that looks for the failures of other threads, which one that counts need not.
func hoisted() *lower.Module {
	program := must.Get(friend.WellFormed(must.Get(gosrc.File(file, gosrc.Options{})))).For(target.SM80)
	m := lower.Run(program, lower.Config{Dialect: lower.Opaque, Checks: lower.Checks{Report: true}})
	for _, fn := range m.Funcs {
		refusal := &llir.Block{LocalIdent: llir.LocalIdent{LocalName: "refusal"}, Term: new(llir.TermUnreachable)}
		for _, b := range fn.Blocks {
			if branch, ok := b.Term.(*llir.TermCondBr); ok && strings.HasPrefix(ll.RawName(branch.Cond), "guard") {
				branch.TargetFalse = refusal
			} else if ok && branch.Cond == constant.True {
				b.Term = &llir.TermBr{Target: branch.TargetTrue}
			}
		}
		if fn.GlobalName == "__gonvvm_fail" {
			fn.Blocks[0].Insts = nil
		} else if len(fn.Blocks) > 0 {
			fn.Blocks = append(fn.Blocks, refusal)
		}
	}
	return m
}

func TestUsualLoopsLoseTheirChecks(t *testing.T) {
	var got, want []int
	for _, fn := range hoisted().Funcs {
		if len(fn.Blocks) == 0 {
			continue
		}
		g := flow.New(fn)
		for b, n := range g.Code() {
			if check.IsFailure(n) && slices.Contains(after(g, decision(g, b)), decision(g, b)) {
				line, _ := ll.IntValue(ll.Bare(n.(*llir.InstCall).Args[2]))
				got = append(got, int(line))
			}
		}
	}
	for i, line := range strings.Split(string(must.Get(os.ReadFile(file))), "\n") {
		if strings.HasSuffix(line, "// stays") {
			want = append(want, i+1)
		}
	}
	if got = slices.Compact(slices.Sorted(slices.Values(got))); !slices.Equal(got, want) {
		t.Errorf("lines %v have checks in loops, want %v", got, want)
	}
}

// decision returns the block whose branch dooms a thread to the failure in b.
func decision(g *flow.Graph, b int) int {
	for !slices.ContainsFunc(after(g, b), func(b int) bool { return ll.HeadOf(g.Blocks[b].Term).Op == ll.OpRet }) {
		b = g.Preds[b][slices.IndexFunc(g.Preds[b], g.Reachable)]
	}
	return b
}

// after returns the blocks that can follow b.
func after(g *flow.Graph, b int) (list []int) {
	for work := slices.Clone(g.Succs[b]); len(work) > 0; work = work[1:] {
		if !slices.Contains(list, work[0]) {
			list, work = append(list, work[0]), append(work, g.Succs[work[0]]...)
		}
	}
	return list
}

func TestChecksInARowTakeOneBranch(t *testing.T) {
	m := hoisted()
	g := flow.New(m.Funcs[slices.IndexFunc(m.Funcs, func(fn *llir.Func) bool { return fn.GlobalName == "Laplace" })])
	failures := map[int]int{}
	for b, n := range g.Code() {
		if check.IsFailure(n) {
			failures[decision(g, b)]++
		}
	}
	if counts := slices.Collect(maps.Values(failures)); !slices.Equal(counts, []int{6}) {
		t.Errorf("the branches stand for %v checks, want one for all six", counts)
	}
}

func TestGuardsHoldForSlicesThatJustFit(t *testing.T) {
	g := gputest.Simulate(t, must.Get(parse.Text("hoisted.ll", printer.String(hoisted().Lowered))))
	floats := func(n int) any { return gputest.Upload(g, make([]float32, n)) }
	ints := func(list ...int32) any { return gputest.Upload(g, list) }
	type shape struct{ Rows, Columns, Pitch int32 }
	one, line := gputest.Shape(1, 1), gputest.Shape(2, 32)
	square := device.Config{Grid: device.Dim{X: 2, Y: 2}, Block: device.Dim{X: 16, Y: 16}}
	const n, side = 100, 20

	g.Launch("GridStride", line, int32(n), float32(2), floats(n), floats(n))
	g.Launch("GridStride", line, int32(0), float32(2), floats(0), floats(0))
	g.Launch("StrideByHand", line, int32(n), floats(n), floats(n))
	g.Launch("Unsigned", gputest.Shape(1, 32), uint32(300), uint32(5), floats(305), floats(300))
	g.Launch("Product", square, side, floats(side*side), floats(side*side), floats(side*side))
	g.Launch("RunningIndices", square, int32(32), floats(32*32), floats(32*32), floats(32*32))
	g.Launch("Backwards", gputest.Shape(1, 32), int32(n), floats(n), floats(n))
	g.Launch("Fours", one, n, floats(n), floats(1))
	g.Launch("Neighbours", line, floats(n), floats(n))
	g.Launch("Blur", square, int32(side), int32(18), int32(1), floats(side*18), floats(9), floats(side*18))
	g.Launch("Sparse", one, ints(0, 2, 2, 3), ints(0, 1, 1), floats(3), floats(2), floats(3))
	g.Launch("Rows", line, shape{70, 3, 4}, floats(69*4+3), floats(70))
	g.Launch("Histogram", line, gputest.Upload(g, make([]uint8, n)), int32(3), ints(0))
	g.Launch("RaggedTiles", square, shape{side, 18, 25}, floats(side*25), floats(25*18), floats(side*18))
	g.Launch("Tree", device.Config{Grid: line.Grid, Block: line.Block, Shared: 4 * 32}, floats(64), floats(2))
	g.Launch("Bodies", gputest.Shape(1, 256), int32(256), gputest.Upload(g, make([]struct{ X, Y, Z, W float32 }, 256)), floats(256))
}
