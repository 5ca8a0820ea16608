package ir_test

import (
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestReferMatchesTypesThatAreAlike(t *testing.T) {
	pair := ir.NamedStruct("pair", func(ir.Type) []ir.Type { return []ir.Type{ir.I32, ir.F32} })
	global, generic := ir.Pointer(pair, addrspace.Global), ir.Pointer(ir.Struct(ir.I32, ir.F32), addrspace.Generic)
	for _, c := range []struct {
		defined, called ir.Type
		alike           bool
	}{
		{ir.I32, ir.I32, true}, {pair, ir.Struct(ir.I32, ir.F32), true}, {ir.Vector(4, ir.F32), ir.Array(4, ir.F32), true}, {global, generic, true},
		{ir.I32, ir.F32, false}, {pair, ir.Struct(ir.I32), false}, {global, ir.Pointer(pair, addrspace.Shared), false},
		{generic, ir.Pointer(ir.I64, addrspace.Generic), false}, {ir.I32, ir.Type{}, false},
	} {
		for _, definedFirst := range []bool{true, false} {
			m := ir.NewModule()
			define := func() {
				f := m.NewFunc("same", c.defined, ir.Param{Type: c.defined})
				if f.Define(func(b *ir.Builder) { b.Return(b.Param(0)) }); f.Name() != "same" && c.alike {
					t.Errorf("the function is named %s", f.Name())
				}
			}
			if definedFirst {
				define()
			}
			same := m.Extern("same", c.called, ir.Param{Type: c.called})
			m.NewKernel("k").Define(func(b *ir.Builder) { b.Call(same, ir.Zero(c.called)) })
			if !definedFirst {
				define()
			}
			if text, err := m.Text(ir.Typed, target.SM90); (err == nil) != c.alike || strings.Contains(text, "declare") {
				t.Errorf("%v called as %v: error %v\n%s", c.defined, c.called, err, text)
			}
		}
	}
}
