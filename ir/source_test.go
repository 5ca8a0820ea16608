package ir_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
)

func TestWithSource(t *testing.T) {
	long := strings.Repeat("é", 200)
	for _, c := range []struct {
		source       string
		line, column int
		want         string
	}{
		{"one\r\n\té = x\r\n", 2, 7, "\n  | \té = x\n  | \t    ^"},
		{"one", 1, 0, "\n  | one"},
		{"one", 1, math.MaxInt, "\n  | one\n  |    ^"},
		{"one", 2, 1, ""},
		{"one", 0, 0, ""},
		{"\x1b\xffx", 1, 3, "\n  | \ufffd\ufffdx\n  |   ^"},
		{long + "x" + long, 1, 401, "\n  | " + long[:60] + "x" + long[:58] + "\n  | " + strings.Repeat(" ", 30) + "^"},
		{long, 1, 401, "\n  | " + long[:120] + "\n  | " + strings.Repeat(" ", 60) + "^"},
	} {
		d := ir.Diagnostic{Pos: ir.Pos{File: "f", Line: c.line, Column: c.column}, Message: "bad", Hint: "fix it"}
		if got, want := d.WithSource(c.source), d.Pos.String()+": error: bad"+c.want+"\n  hint: fix it"; got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestCheckConstant(t *testing.T) {
	m := ir.NewModule()
	if good := ir.Int(ir.I8, 1); m.CheckConstant(good) != good || m.Err() != nil {
		t.Fatal("a good constant is not passed through:", m.Err())
	}
	literal := ir.Pos{File: "f", Line: 1, Column: 5}
	m.NewKernel("k").Define(func(b *ir.Builder) {
		m.SetPos(literal)
		c := m.CheckConstant(ir.Int(ir.I8, 300))
		m.SetPos(ir.Pos{File: "f", Line: 1, Column: 3})
		b.Add(m.CheckConstant(c), c)
	})
	if ds, _ := errors.AsType[ir.Diagnostics](m.Err()); len(ds) != 1 || ds[0].Pos != literal {
		t.Errorf("want one error at %v, got %v", literal, ds)
	}
}
