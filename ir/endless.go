package ir

import (
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// neverEnds reports whether the only way out of a loop is a test in its first block
// that cannot change between rounds. A literal condition is taken as meant.
func neverEnds(loop []*llir.Block) bool {
	test, ok := loop[0].Term.(*llir.TermCondBr)
	if !ok || slices.ContainsFunc(loop[0].Insts, mayVary) {
		return false
	}
	if _, literal := test.Cond.(constant.Constant); literal {
		return false
	}
	inside := map[value.Value]bool{}
	for _, k := range loop {
		inside[k] = true
	}
	if inside[test.TargetFalse] { // the condition has branches of its own
		return false
	}
	outside := func(target *value.Value) bool { return !inside[*target] }
	return !slices.ContainsFunc(loop[1:], func(k *llir.Block) bool {
		targets := ll.Targets(nil, k.Term)
		return len(targets) == 0 || slices.ContainsFunc(targets, outside) || slices.ContainsFunc(k.Insts, mayExit)
	})
}

// mayVary reports whether inst can give different results for the same operands.
func mayVary(inst llir.Instruction) bool {
	switch inst.(type) {
	case *llir.InstICmp, *llir.InstFCmp, *llir.InstSelect, *llir.InstFNeg:
		return false
	}
	_, binary := ll.AsBinary(inst)
	_, cast := ll.AsCast(inst)
	return !binary && !cast
}

// mayExit reports whether inst can end the thread.
func mayExit(inst llir.Instruction) bool {
	call, ok := inst.(*llir.InstCall)
	if !ok {
		return false
	}
	name := ll.RawName(call.Callee)
	return name == "llvm.trap" || name == "llvm.nvvm.exit" || !ll.IsIntrinsicName(name) && !ll.IsLibdeviceName(name)
}
