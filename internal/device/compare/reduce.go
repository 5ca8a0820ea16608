package compare

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	engine "github.com/gonvvm/gonvvm/internal/device/sim"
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
		for parts := 1; parts < 2*strings.Count(text, "\n"); parts *= 2 {
			for _, edits := range []func(*llir.Module) []func(){effects, branches, values, joins, unusedSymbols} {
				text = r.sweep(ctx, text, edits, parts)
			}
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

// sweep splits the edits into so many runs, and tries each from the last to the first.
func (r *reducer) sweep(ctx context.Context, text string, edits func(*llir.Module) []func(), parts int) string {
	for end, length := math.MaxInt, 0; end > 0 && ctx.Err() == nil; end -= length {
		m, err := parse.Text("reduced.ll", text)
		if err != nil {
			break
		}
		all := edits(friend.Expose(m))
		if end = min(end, len(all)); length == 0 && 2*end <= parts { // each has been tried alone
			break
		}
		length = cmp.Or(length, (end+parts-1)/parts)
		for _, edit := range all[max(end-length, 0):end] {
			edit()
		}
		dropUnused(friend.Expose(m))
		if smaller, err := r.print(m); err == nil && len(smaller) < len(text) && r.stillDiffers(ctx, smaller) {
			text = smaller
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
	ref, err := c.newReference(ctx, &engine.Probe{Lowered: true})
	return err == nil && !slices.ContainsFunc(append([]Result{r.wrong}, r.witnesses...), func(was Result) bool {
		p, now := c.compile(ctx, was.options)
		if p != nil {
			now = ref.judge(ctx, now, p, map[bool]*device.Device{true: c.GPU}[was.onGPU])
		}
		return now.Skipped != nil || now.kind != was.kind
	})
}
