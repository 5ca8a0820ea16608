package conformance

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// checkFixedPoint checks that print, parse, print changes nothing, and returns each text.
func checkFixedPoint(t *testing.T, m *ir.Module, arch target.Arch) map[ir.Dialect]string {
	t.Helper()
	texts := map[ir.Dialect]string{}
	for _, d := range ir.Dialects() {
		first, err := m.Text(d, arch)
		if err != nil {
			t.Fatal(err)
		}
		back, err := parse.Text(d.String()+".ll", first)
		if err != nil {
			t.Fatalf("%v\n%s", err, first)
		}
		if second, err := back.Text(d, arch); err != nil || second != first {
			t.Fatalf("%v is no fixed point: %v\n%.2000s", d, err, cmp.Diff(strings.Split(first, "\n"), strings.Split(second, "\n")))
		}
		texts[d] = first
	}
	return texts
}

func TestRoundTrip(t *testing.T) {
	t.Parallel()
	modules := []*ir.Module{kernels.Module(kernels.Names...)}
	for seed := range uint64(30) {
		modules = append(modules, randomModule(seed))
	}
	var all []map[ir.Dialect]string
	for i, m := range modules {
		all = append(all, checkFixedPoint(t, m, []target.Arch{target.SM70, target.SM80, target.SM90}[i%3]))
	}
	for d, major := range map[ir.Dialect]int{ir.NVVM7: 14, ir.Typed: 14, ir.Opaque: 22} {
		t.Run("llvm-as "+d.String(), func(t *testing.T) {
			for i, texts := range all {
				cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-as", major), "-o", os.DevNull)
				cmd.Stdin = strings.NewReader(texts[d])
				if out, err := cmd.CombinedOutput(); err != nil {
					t.Fatalf("module %d: %s", i, out)
				}
			}
		})
	}
}

// generator writes a random, well-formed function, with the odd names, undefined values
// and wild pointers that a kernel of package randkernel must not have. It is never run.
type generator struct {
	*rand.Rand
	b         *ir.Builder
	types     []ir.Type
	values    []ir.Value
	functions []*ir.Func
	loops     int
}

func pick[T any](g *generator, list ...T) T { return list[g.IntN(len(list))] }

func randomModule(seed uint64) *ir.Module {
	m := ir.NewModule()
	list := ir.NamedStruct("a list", func(self ir.Type) []ir.Type { return []ir.Type{ir.BF16, ir.Pointer(self, addrspace.Global)} })
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 3)), types: []ir.Type{
		ir.I1, ir.I8, ir.I16, ir.IntType(24), ir.I32, ir.I32, ir.I64, ir.I128, ir.F16, ir.BF16, ir.F32, ir.F32, ir.F64,
		ir.Vector(2, ir.F16), ir.Vector(3, ir.I32), ir.Vector(2, ir.BF16), list, ir.PackedStruct(ir.I8, ir.Array(2, ir.F64)), ir.Pointer(list, addrspace.Global),
	}}
	for _, space := range []addrspace.Space{addrspace.Global, addrspace.Shared, addrspace.Generic} {
		spec := ir.Variable{Name: pick(g, "", "1", "a b", "x"), Type: pick(g, g.types...), Space: space}
		if space != addrspace.Shared {
			spec.Init = g.constant(spec.Type)
		}
		g.values = append(g.values, m.NewVariable(spec))
	}
	globals := g.values
	for i := range 3 {
		passable := slices.DeleteFunc(slices.Clone(g.types), func(t ir.Type) bool { return t == ir.IntType(24) })
		result, params := pick(g, passable...), []ir.Param{{Name: "0", Type: pick(g, passable...)}, {Type: ir.Pointer(pick(g, g.types...), addrspace.Global)}}
		var f *ir.Func
		if i < 2 {
			f = m.NewFunc("f", result, params...)
		} else {
			f = m.NewKernel("k", params[1])
			f.SetBounds(target.Bounds{MaxBlock: target.Dim{X: 1 + g.IntN(1024)}})
		}
		f.Define(func(b *ir.Builder) {
			g.b, g.values = b, append(globals[:3:3], b.Param(0))
			if g.block(2); i < 2 {
				b.Return(g.value(result))
			}
		})
		g.functions = append(g.functions, f)
	}
	return m
}

func (g *generator) constant(t ir.Type) ir.Value {
	switch t.Kind() {
	case ir.IntKind:
		return ir.Uint(t, (g.Uint64()|1)>>max(64-t.Bits(), 0)|1)
	case ir.FloatKind:
		return pick(g, ir.FloatBits(t, g.Uint64()>>(64-t.Bits())), ir.Float(t, float64(g.IntN(100))/8))
	case ir.PointerKind:
		return pick(g, ir.Zero(t), ir.Undef(t))
	}
	members := make([]ir.Value, t.Len())
	for i := range members {
		if t.Kind() == ir.StructKind {
			members[i] = g.constant(t.Fields()[i])
		} else {
			members[i] = g.constant(t.Elem())
		}
	}
	return ir.Composite(t, members...)
}

func (g *generator) value(t ir.Type) ir.Value {
	for _, i := range g.Perm(len(g.values)) {
		if g.values[i].Type() == t {
			return g.values[i]
		}
	}
	if g.IntN(3) == 0 {
		return g.constant(t)
	}
	return g.b.Load(g.pointer(t))
}

func (g *generator) pointer(t ir.Type) ir.Value {
	p := pick(g, g.values[:3]...)
	p = g.b.SpaceCast(p, pick(g, p.Type().Space(), addrspace.Generic))
	return g.b.GEP(g.b.Bitcast(p, ir.Pointer(t, p.Type().Space())), ir.Int(ir.I32, g.Int64N(4)))
}

func (g *generator) block(depth int) {
	outer := len(g.values)
	body := func() { g.block(depth - 1) }
	loop := func() { g.loops++; body(); g.loops-- }
	for range 3 + 4*depth {
		switch b, choice := g.b, g.IntN(12); {
		case choice > 3 || depth == 0:
			if v := g.operation(pick(g, g.types...)); !v.Failed() {
				g.values = append(g.values, v.Named(pick(g, "", "", "x", "7", "é\n")))
			}
		case choice == 0:
			b.IfElse(g.value(ir.I1), body, pick(g, body, nil))
		case choice == 1:
			b.For(ir.Range{From: g.value(ir.I32), To: g.value(ir.I32), Step: i32(1 + g.Int64N(3))}, func(ir.Value) { loop() })
		case choice == 2:
			b.Switch(g.value(ir.I8), []ir.Case{{Values: []int64{1, 200}, Body: body}}, nil)
		case g.loops > 0:
			b.If(g.value(ir.I1), pick(g, b.Break, b.Continue))
		}
	}
	g.values = g.values[:outer]
}

func (g *generator) operation(t ir.Type) ir.Value {
	b, x, y := g.b, g.value(t), g.value(t)
	scalar := t
	if t.Kind() == ir.VectorKind {
		scalar = t.Elem()
	}
	isInt, isFloat := scalar.Kind() == ir.IntKind, scalar.Kind() == ir.FloatKind
	order := []ir.AccessOption{pick(g, ir.Relaxed, ir.SeqCst), pick(g, ir.BlockScope, ir.DeviceScope, ir.SystemScope)}
	switch choice := g.IntN(11); {
	case choice == 0:
		b.Store(g.pointer(t), x, pick[ir.AccessOption](g, ir.Volatile, ir.Align(1)))
	case choice == 1:
		return b.Select(g.value(ir.I1), b.Var(x).Get(), b.Freeze(y))
	case choice == 2 && len(g.functions) > 0:
		f := pick(g, g.functions...)
		callee := pick(g, f.Address(), b.Var(f.Address()).Get())
		return b.CallPointer(callee, g.value(f.Type().Params()[0]), g.value(f.Type().Params()[1]))
	case t.Len() > 0 && choice < 5:
		return b.Insert(x, 0, b.Extract(y, 0))
	case !isInt && !isFloat:
	case choice < 5 && t.Bits() >= 8 && t.Bits() <= 64 && t.Bits() != 24:
		if old, _ := b.CompareAndSwap(g.pointer(t), x, y, order...); choice == 3 {
			return old
		}
		return b.Atomic(pick(g, ir.AtomicAdd, ir.AtomicSub, ir.AtomicMin, ir.AtomicSwap), g.pointer(t), x, order...)
	case choice == 5:
		return b.Compare(ir.Eq+ir.Predicate(g.IntN(10)), x, y)
	case choice == 6 && t == scalar:
		return b.Convert(x, pick(g, g.types[1:13]...))
	case choice < 9:
		return pick(g, b.Add, b.Sub, b.Mul, b.Div)(x, b.Neg(b.Rem(x, b.Freeze(y))))
	case isInt:
		return b.Intrinsic(pick(g, "smax", "umin", "sadd.sat", "umul.with.overflow"), x, y)
	default:
		return b.Intrinsic(pick(g, "minimum", "pow", "copysign"), b.Intrinsic(pick(g, "round", "exp", "sqrt"), x), y)
	}
	return b.Asm(ir.Asm{Text: fmt.Sprintf("mov.u32 $0, %d; // \"\\\n", g.IntN(9)), Constraints: "=r", Pure: g.IntN(2) == 0})
}

var randomModules = flag.Uint64("modules", 6, "how many random modules TestRandomModulesCompile tries")

// The random modules mix types and operations as no hand-written test does. Their
// accesses are wild, so the rules about those are off.
func TestRandomModulesCompile(t *testing.T) {
	t.Parallel()
	for _, tc := range testenv.Toolchains(t) {
		tc.Options.DisableRules = []string{"alignment", "space-use"}
		for seed := range *randomModules {
			if tc.Options.Arch = target.SM120; seed%2 == 0 || !tc.Serves(target.SM120) {
				tc.Options.Arch = target.SM75
			}
			t.Run(fmt.Sprint(tc.Name, "_", seed), func(t *testing.T) {
				p, err := nvptx.Compile(t.Context(), randomModule(seed), tc.Options)
				if testenv.SkipNoLibdevice(t, err); err != nil {
					t.Fatalf("%v: %.600v", tc.Options.Arch, err)
				}
				testenv.Assemble(t, p)
			})
		}
	}
}
