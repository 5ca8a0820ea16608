package ir_test

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
)

func TestSuccessors(t *testing.T) {
	m := ir.NewModule()
	m.NewKernel("k", ir.Param{Type: ir.I1}).Define(func(b *ir.Builder) {
		entry, loop := b.Block(), b.NewBlock("loop")
		open := entry.Successors()
		b.Branch(loop)
		first, done := entry.Successors(), b.NewBlock("done")
		b.SetBlock(loop)
		b.BranchIf(b.Param(0), loop, done)
		b.SetBlock(done)
		b.Return()
		if open != nil || !slices.Equal(first, []*ir.Block{loop}) || !slices.Equal(loop.Successors(), []*ir.Block{loop, done}) || done.Successors() != nil {
			t.Error("the successors are not the targets of the branches")
		}
	})
}

func TestAnErrorAtAKeptPosition(t *testing.T) {
	m := ir.NewModule()
	_, file, line, _ := runtime.Caller(0)
	kept := m.Pos()
	m.SetPos(kept)
	m.Fail("late", "")
	if diags, _ := errors.AsType[ir.Diagnostics](m.Err()); len(diags) != 1 || diags[0].Pos.File != file || diags[0].Pos.Line != line+1 {
		t.Errorf("got %v, want an error at line %d", diags, line+1)
	}
}
