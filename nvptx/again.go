package nvptx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/ir"
)

// hidesMore reports whether the outcome of a compile shows a bug that lowering has yet to be told to avoid.
func (a *attempt) hidesMore(set workaround.Set, p *Program, err error) bool {
	before := a.hide
	if failed := new(BackendError); errors.As(err, &failed) && set.Has(workaround.SpeculatedLoad) {
		a.hide.Addresses = before.Addresses || strings.Contains(failed.Log, "PHI node has multiple entries")
	} else if err == nil {
		a.hide.Lanes = before.Lanes || set.Has(workaround.UnpackedSum) && ptx.AddsUnpackedLane(p.PTX)
		a.hide.Zeros = before.Zeros || slices.ContainsFunc(a.inputs, ordersZero) && ptx.HasExtremeWithZero(p.PTX)
		a.hide.Callees = cmp.Or(before.Callees, a.stillCalled(p.PTX))
		if slices.ContainsFunc(p.Warnings, func(w ir.Diagnostic) bool { return strings.Contains(w.Message, "LoopIndexSplit: performed") }) {
			a.hide.Splits = min(before.Splits+1, lower.SplitsBarred)
		}
	}
	return a.hide != before
}

func ordersZero(in input) bool { return in.lowered != nil && in.lowered.OrdersZero }

// stillCalled lists the functions that return pointers and are not inlined everywhere. A clone's name begins with the original's.
func (a *attempt) stillCalled(text string) (names string) {
	for _, in := range a.inputs {
		if in.lowered == nil {
			continue
		}
		for _, name := range in.lowered.PointerCallees {
			if name == lower.Unnamed || strings.Contains(text, ") "+name) {
				names += name + " "
			}
		}
	}
	return names
}
