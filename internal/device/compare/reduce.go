package compare

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/flow"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Reduce returns a small module that differs as the case does in the first result with a difference, of which there
// must be one. It is text in the dialect of that back end. The IR stays free of faults, and the first back end that
// agreed must still agree, which keeps out most undefined behaviour.
func (c *Case) Reduce(ctx context.Context, results []Result) (string, error) {
	r := reducer{Case: *c}
	r.wrong = results[slices.IndexFunc(results, func(r Result) bool { return r.kind != agrees })]
	if i := slices.IndexFunc(results, func(r Result) bool { return r.kind == agrees && r.Skipped == nil }); i >= 0 {
		r.witnesses = results[i:][:1]
	}
	if r.wrong.onGPU && r.wrong.kind == failsToRun {
		return "", errors.New("a fault ends this process's use of the GPU, so the module cannot be reduced")
	}
	text, err := r.print(c.Module)
	if err != nil {
		return "", err
	}
	if !r.stillDiffers(ctx, text) {
		return "", errors.New("the difference is gone once the module is printed and read again, so it cannot be reduced")
	}
	for before := ""; before != text && ctx.Err() == nil; {
		before = text
		for _, edits := range []func(*llir.Module) []func(){unusedSymbols, branches, instructions, joins} {
			text = r.sweep(ctx, text, edits)
		}
	}
	return text, errors.WithStack(ctx.Err())
}

type reducer struct {
	Case
	wrong     Result
	witnesses []Result
}

func (r *reducer) print(m *ir.Module) (string, error) {
	options, dialect := r.wrong.options, ir.Opaque
	if options.Backend == nvptx.LibNVVM && options.Arch < target.SM100 {
		dialect = ir.NVVM7
	} else if strings.HasPrefix(r.wrong.Name, "llc 14") || strings.HasPrefix(r.wrong.Name, "llc 15") {
		dialect = ir.Typed
	}
	return m.Text(dialect, options.Arch)
}

// sweep tries runs of the edits, from the last to the first, in ever shorter lengths.
func (r *reducer) sweep(ctx context.Context, text string, edits func(*llir.Module) []func()) string {
	for length := math.MaxInt; length > 0; length /= 2 {
		for end := math.MaxInt; end > 0 && ctx.Err() == nil; end -= length {
			m, err := parse.Text("reduced.ll", text)
			if err != nil {
				return text
			}
			all := edits(friend.Expose(m))
			end = min(end, len(all))
			length = max(min(length, end), 1)
			for _, edit := range all[max(end-length, 0):end] {
				edit()
			}
			if smaller, err := r.print(m); err == nil && len(smaller) < len(text) && r.stillDiffers(ctx, smaller) {
				text = smaller
			}
		}
	}
	return text
}

func (r *reducer) stillDiffers(ctx context.Context, text string) bool {
	const patience = 1 << 22 // steps, since an edit can make a loop endless
	c := r.Case
	var err error
	if c.Module, err = parse.Text("reduced.ll", text); err != nil {
		return false
	}
	c.Sim.MaxSteps = cmp.Or(c.Sim.MaxSteps, patience)
	ref, err := c.newReference(ctx)
	return err == nil && !slices.ContainsFunc(append([]Result{r.wrong}, r.witnesses...), func(was Result) bool {
		p, now := c.compile(ctx, was.options)
		if p != nil {
			now = ref.judge(ctx, now, p, map[bool]*device.Device{true: c.GPU}[was.onGPU])
		}
		return now.Skipped != nil || now.kind != was.kind
	})
}

// replace puts another value in the place of each use.
func replace(f *llir.Func, old, with value.Value) {
	for n := range ll.Body(f) {
		for _, operand := range ll.Operands(nil, n) {
			if arg, ok := (*operand).(*llir.Arg); ok {
				operand = &arg.Value
			}
			if *operand == old {
				*operand = with
			}
		}
	}
}

// instructions lists the edits that delete one, and put zero in its place.
func instructions(m *llir.Module) (edits []func()) {
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			for _, inst := range b.Insts {
				edits = append(edits, func() {
					b.Insts = slices.DeleteFunc(b.Insts, func(other llir.Instruction) bool { return other == inst })
					if v, ok := inst.(value.Value); ok && !types.IsVoid(ll.TypeOf(v)) {
						replace(f, v, ll.Zero(ll.TypeOf(v)))
					}
				})
			}
		}
	}
	return edits
}

// branches lists the edits that make one always go the same way.
func branches(m *llir.Module) (edits []func()) {
	for _, f := range m.Funcs {
		for _, b := range f.Blocks {
			if targets := ll.Targets(nil, b.Term); len(targets) > 1 {
				for _, to := range targets {
					edits = append(edits, func() { redirect(b, *to) })
				}
			}
		}
	}
	return edits
}

func redirect(b *llir.Block, to value.Value) {
	targets, kept := ll.Targets(nil, b.Term), false
	if len(targets) < 2 {
		return
	}
	for _, target := range targets {
		if *target == to && !kept {
			kept = true
			continue
		}
		for _, inst := range (*target).(*llir.Block).Insts {
			if phi, ok := inst.(*llir.InstPhi); ok {
				i := slices.IndexFunc(phi.Incs, func(inc *llir.Incoming) bool { return inc.Pred == b })
				phi.Incs = slices.Delete(phi.Incs, i, i+1)
			}
		}
	}
	b.Term = &llir.TermBr{Target: to}
}

// joins lists the edits that append a block to the only one that leads to it.
func joins(m *llir.Module) (edits []func()) {
	for _, f := range m.Funcs {
		for i := len(f.Blocks) - 1; i > 0; i-- {
			b := f.Blocks[i]
			edits = append(edits, func() { join(f, b) })
		}
	}
	return edits
}

func join(f *llir.Func, b *llir.Block) {
	g := flow.New(f)
	i, _ := g.Index(b)
	if len(g.Preds[i]) != 1 || len(g.Succs[g.Preds[i][0]]) != 1 || g.Preds[i][0] == i {
		return
	}
	before := f.Blocks[g.Preds[i][0]]
	for _, inst := range b.Insts {
		if phi, ok := inst.(*llir.InstPhi); ok {
			replace(f, phi, phi.Incs[0].X)
		} else {
			before.Insts = append(before.Insts, inst)
		}
	}
	before.Term, f.Blocks = b.Term, slices.Delete(f.Blocks, i, i+1)
	for n := range ll.Body(f) {
		if phi, ok := n.(*llir.InstPhi); ok {
			for _, inc := range phi.Incs {
				if inc.Pred == b {
					inc.Pred = before
				}
			}
		}
	}
}

// unusedSymbols lists the edits that delete a function or a variable. The module is then refused if it uses that.
func unusedSymbols(m *llir.Module) (edits []func()) {
	for _, g := range m.Globals {
		edits = append(edits, func() { m.Globals = slices.DeleteFunc(m.Globals, func(other *llir.Global) bool { return other == g }) })
	}
	for _, f := range m.Funcs {
		edits = append(edits, func() {
			m.Funcs = slices.DeleteFunc(m.Funcs, func(other *llir.Func) bool { return other == f })
			if marks := m.NamedMetadataDefs["nvvm.annotations"]; marks != nil {
				marks.Nodes = slices.DeleteFunc(marks.Nodes, func(n metadata.Node) bool {
					t, ok := n.(*metadata.Tuple)
					return ok && len(t.Fields) > 0 && any(t.Fields[0]) == any(f)
				})
			}
		})
	}
	return edits
}
