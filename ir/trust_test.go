package ir_test

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/verify"
)

// Facts are found once, and again only if the module may have changed.
func TestFactsAreKeptUntilAChange(t *testing.T) {
	m := must.Get(parse.Text("k.ll", "define void @f() {\n  ret void\n}"))
	facts := friend.Facts(m)
	must.Get(m.Text(ir.Opaque, 0))
	must.Succeed(t, must.ErrOf(verify.Module(m, verify.Options{})))
	if friend.Facts(m) != facts {
		t.Error("printing or verifying had the module checked again")
	}
	m.NewVariable(ir.Variable{Name: "x", Init: ir.Int(ir.I32, 1)})
	if facts, old := friend.Facts(m), facts; facts == old || friend.Facts(m) != facts {
		t.Error("a change must have the module checked once more")
	}
	m.Func("f").LLIR().Blocks[0].Term = nil
	if _, err := m.Text(ir.Opaque, 0); err == nil {
		t.Error("a change through LLIR is missed")
	}
}
