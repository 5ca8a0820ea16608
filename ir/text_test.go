package ir_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func text(t testing.TB, m *ir.Module, d ir.Dialect) string {
	t.Helper()
	s, err := m.Text(d, target.SM80)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

var floats = ir.Param{Name: "p", Type: ir.Pointer(ir.F32, addrspace.Global)}

// Run with -race, this also shows that printing writes nothing.
func TestTextIsTheSameFromManyGoroutines(t *testing.T) {
	m := kernels.Module(kernels.Names...)
	var wg sync.WaitGroup
	for _, d := range ir.Dialects() {
		want := text(t, kernels.Module(kernels.Names...), d)
		for range 4 {
			wg.Go(func() {
				if got, err := m.Text(d, target.SM80); err != nil || got != want {
					t.Errorf("%v: %v\n%s", d, err, cmp.Diff(want, got))
				}
				m.PosOf(m.LLIR().Funcs[0])
			})
		}
	}
	wg.Wait()
	if diff := cmp.Diff(kernels.Module(kernels.Names...).LLIR().String(), m.LLIR().String()); diff != "" {
		t.Errorf("printing changed the module:\n%s", diff)
	}
}

func TestOpaqueTextHasNoTypedPointers(t *testing.T) {
	m := kernels.Module(kernels.Names...)
	if s := text(t, m, ir.Opaque); strings.Contains(s, "*") || !strings.Contains(s, "ptr addrspace(3)") {
		t.Error(s)
	}
	if s := text(t, m, ir.Typed); regexp.MustCompile(`[ (]ptr[ ,]`).MatchString(s) {
		t.Error(s)
	}
}

func TestInsertionRenamesOnlyNeighbours(t *testing.T) {
	element := func(b *ir.Builder, i int) ir.Value { return b.Load(b.GEP(b.Param(0), ir.Int(ir.I32, int64(i)))) }
	number := func(i int) ir.Value { return ir.Float(ir.F32, float64(i)) }
	for name, link := range map[string]func(b *ir.Builder, total, x ir.Value, i int) ir.Value{
		"loads":     func(b *ir.Builder, total, _ ir.Value, i int) ir.Value { return b.Add(total, element(b, i)) },
		"constants": func(b *ir.Builder, total, _ ir.Value, i int) ir.Value { return b.Add(total, number(i)) },
		"terms":     func(b *ir.Builder, total, x ir.Value, i int) ir.Value { return b.Add(total, b.Mul(x, number(i))) },
		"products":  func(b *ir.Builder, total, x ir.Value, i int) ir.Value { return b.Add(total, b.Mul(x, element(b, i))) },
		"identical": func(b *ir.Builder, total, _ ir.Value, _ int) ir.Value {
			return b.Add(b.Mul(total, number(2)), number(1))
		},
	} {
		build := func(insert bool) []string {
			m := ir.NewModule()
			m.NewKernel("k", floats).Define(func(b *ir.Builder) {
				x := b.Load(b.Param(0))
				total := x
				for i := range 100 {
					if insert && i == 3 {
						total = b.Sub(total, number(-1))
					}
					total = link(b, total, x, i)
				}
				b.Store(b.Param(0), total)
			})
			return strings.Split(text(t, m, ir.Opaque), "\n")
		}
		old := build(false)
		if changed := slices.DeleteFunc(build(true), func(line string) bool { return slices.Contains(old, line) }); len(changed) < 1 || len(changed) > 5 {
			t.Errorf("%s: one insertion changes %d lines:\n%s", name, len(changed), strings.Join(changed[:min(len(changed), 8)], "\n"))
		}
	}
}

func TestDSLPositions(t *testing.T) {
	m := ir.NewModule()
	var wrong ir.Value
	m.NewKernel("k", floats).Define(func(b *ir.Builder) {
		m.SetPos(ir.Pos{File: "prog.dsl", Line: 3, Column: 7})
		wrong = b.Add(b.Load(b.Param(0)), ir.Int(ir.I32, 1))
		m.SetPos(ir.Pos{File: "prog.dsl", Line: 4, Column: 1})
		b.Store(b.Param(0), ir.Float(ir.F32, 1e99))
		b.Store(b.Param(0), m.Fail("unknown name q", "declare it"))
	})
	const want = "prog.dsl:3:7: error: the operands of fadd differ: float and i32 [types]\n\thint: convert one of them\n" +
		"prog.dsl:4:1: error: 1e+99 is too large for float [types]\n\thint: use a wider type\n" +
		"prog.dsl:4:1: error: unknown name q [builder]\n\thint: declare it"
	if diff := cmp.Diff(want, fmt.Sprint(m.Err())); diff != "" || !wrong.Failed() {
		t.Error(diff)
	}
	if d, ok := errors.AsType[ir.Diagnostic](m.Err()); !ok || d.Pos.Column != 7 {
		t.Errorf("errors.As finds %v", d)
	}
}

func TestTextRefusesBadArguments(t *testing.T) {
	if _, err := ir.NewModule().Text(0, 0); err == nil || !strings.Contains(err.Error(), "ir.Opaque") {
		t.Errorf("no dialect: %v", err)
	}
	if _, err := ir.NewModule().Text(ir.Typed, 90); !errors.Is(err, target.ErrUnknownArch) {
		t.Errorf("arch 90: %v", err)
	}
}

func BenchmarkBuildAndPrint(b *testing.B) {
	const instructions = 100_000
	for b.Loop() {
		m := ir.NewModule()
		m.NewKernel("k", floats).Define(func(b *ir.Builder) {
			for i := range instructions / 4 {
				p := b.GEP(b.Param(0), ir.Int(ir.I64, int64(i)))
				b.Store(p, b.Mul(b.Load(p), ir.Float(ir.F32, 1.5)))
			}
		})
		text(b, m, ir.Opaque)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/instructions, "ns/instruction")
}
