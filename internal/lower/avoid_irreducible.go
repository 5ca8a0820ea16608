package lower

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/ptx"
)

// makeReducible gives every loop one entry.
func (l *lowering) makeReducible() {
	for _, src := range l.source.Funcs {
		if len(src.Blocks) == 0 || l.source.Graph(src).IrreducibleEntries() == nil {
			continue
		}
		l.at = src
		for out := l.functions.Get(src); ; {
			g := flow.New(out)
			entries := g.IrreducibleEntries()
			if entries == nil {
				break
			}
			l.funnel(out, g, entries)
		}
	}
}

// funnel leads all edges to the entries through one new block, which holds their phis and goes
// on by a number. No value's definition ceases to dominate its uses, since each entry could be
// reached without the others.
func (l *lowering) funnel(out *llir.Func, g *flow.Graph, entries []int) {
	head, way := &llir.Block{LocalIdent: llir.LocalIdent{LocalName: "funnel"}}, &llir.InstPhi{Typ: types.I32}
	type edge struct {
		from, via *llir.Block
		to        int
	}
	var edges []edge
	for n, to := range entries {
		for _, pred := range slices.Compact(slices.Clone(g.Preds[to])) {
			e := edge{g.Blocks[pred], &llir.Block{LocalIdent: llir.LocalIdent{LocalName: "edge"}, Term: &llir.TermBr{Target: head}}, to}
			for _, next := range ll.Targets(nil, e.from.Term) {
				if *next == value.Value(g.Blocks[to]) {
					*next = e.via
				}
			}
			way.Incs = append(way.Incs, &llir.Incoming{X: ll.Const(types.I32, int64(n)), Pred: e.via})
			edges, out.Blocks = append(edges, e), append(out.Blocks, e.via)
		}
	}

	onward := &llir.TermSwitch{TargetDefault: g.Blocks[entries[0]]}
	for n, to := range entries {
		entry := g.Blocks[to]
		for ; len(entry.Insts) > 0; entry.Insts = entry.Insts[1:] {
			phi, ok := entry.Insts[0].(*llir.InstPhi)
			if !ok {
				break
			}
			before := phi.Incs
			phi.Incs, head.Insts = nil, append(head.Insts, phi)
			for _, e := range edges {
				var x value.Value = constant.NewUndef(phi.Typ)
				if e.to == to {
					x = before[slices.IndexFunc(before, func(in *llir.Incoming) bool { return in.Pred == value.Value(e.from) })].X
				}
				phi.Incs = append(phi.Incs, &llir.Incoming{X: x, Pred: e.via})
			}
		}
		if n > 0 {
			onward.Cases = append(onward.Cases, &llir.Case{X: ll.Const(types.I32, int64(n)), Target: entry})
		}
	}
	f := l.editor(out, head)
	number := f.add(way)
	if l.avoids(workaround.IrreducibleCounter) {
		f.asm(asm{text: ptx.Yield, result: types.Void})
	}
	onward.X = f.freeze(number) // or the optimiser would join the edges to their entries again
	head.Term, out.Blocks = onward, append(out.Blocks, head)
}
