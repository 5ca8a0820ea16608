package conformance

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

func i32(n int64) ir.Value { return ir.Int(ir.I32, n) }

// control pairs code on two I32 with the same code in Go.
func control(name string, build func(b *ir.Builder, x, y ir.Value) ir.Value, want func(x, y int32) int32) op {
	return op{name: name, build: binary(build), want: func(x, y, _ *big.Int) *big.Int {
		return big.NewInt(int64(want(int32(x.Uint64()), int32(y.Uint64()))))
	}}
}

func TestControlFlowAndCalls(t *testing.T) {
	t.Parallel()
	var edges []*big.Int
	for _, x := range []int64{0, 1, 2, 3, 7, 27, -1, -5, math.MaxInt32, math.MaxInt32 - 4, math.MinInt32} {
		edges = append(edges, wrap(big.NewInt(x), 32))
	}
	inputs := triples(edges, func(r *rand.Rand) *big.Int { return big.NewInt(r.Int64N(40)) })
	runTables(t, &table{typ: ir.I32, inputs: inputs, ops: append(structuredOps(), callOps()...)})
}

func TestInlinePTX(t *testing.T) {
	t.Parallel()
	inputs := triples(nil, func(r *rand.Rand) *big.Int { return big.NewInt(int64(r.Uint32())) })
	runTables(t, &table{typ: ir.I32, inputs: inputs, ops: []op{
		control("inline PTX", func(b *ir.Builder, x, y ir.Value) ir.Value {
			both := b.Asm(ir.Asm{Text: "mad.lo.s32 $0, $0, $4, $3; cvt.rn.f32.s16 $1, $5;", Constraints: "=r, =f, 0, r, n, h", Pure: true},
				x, y, i32(5), b.Convert(y, ir.I16))
			half := b.Asm(ir.Asm{Text: "mov.b16 $0, $1;", Constraints: "=h,h", Result: ir.F16}, ir.Float(ir.F16, 3))
			return b.Add(b.Add(b.Extract(both, 0), b.Convert(b.Extract(both, 1), ir.I32)), b.Convert(half, ir.I32))
		}, func(x, y int32) int32 { return 5*x + y + int32(int16(y)) + 3 }),
	}})
}

func structuredOps() []op {
	return []op{
		control("break and continue", func(b *ir.Builder, x, y ir.Value) ir.Value {
			sum := b.Var(i32(0))
			b.For(ir.Range{From: i32(0), To: i32(20)}, func(i ir.Value) {
				b.If(b.Compare(ir.Eq, i, x), b.Continue)
				b.For(ir.Range{From: i, To: i32(30), Step: i32(7)}, func(j ir.Value) {
					b.IfElse(b.Compare(ir.Gt, j, y), b.Break, func() { sum.Set(b.Add(sum.Get(), j)) })
				})
			})
			return sum.Get()
		}, func(x, y int32) (sum int32) {
			for i := range int32(20) {
				for j := i; i != x && j < 30 && j <= y; j += 7 {
					sum += j
				}
			}
			return sum
		}),
		control("a step that would overflow", func(b *ir.Builder, x, y ir.Value) ir.Value {
			count := b.Var(i32(0))
			b.For(ir.Range{From: x, To: i32(math.MaxInt32), Step: b.Shl(y, i32(26))}, func(ir.Value) { count.Set(b.Add(count.Get(), i32(1))) })
			b.For(ir.Range{From: x, To: i32(-1), Step: i32(1 << 30), Unsigned: true}, func(ir.Value) { count.Set(b.Add(count.Get(), i32(100))) })
			return count.Get()
		}, func(x, y int32) (count int32) {
			for i := int64(x); y<<26 > 0 && i < math.MaxInt32; i += int64(y << 26) {
				count++
			}
			for i := int64(uint32(x)); i < math.MaxUint32; i += 1 << 30 {
				count += 100
			}
			return count
		}),
		control("while and switch", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			n, steps := b.Var(b.And(x, i32(255))), b.Var(i32(0))
			b.While(func() ir.Value { return b.Compare(ir.Gt, n.Get(), i32(1)) }, func() {
				steps.Set(b.Add(steps.Get(), i32(1)))
				b.Switch(b.And(n.Get(), i32(7)), []ir.Case{
					{Values: []int64{0, 2, 4, 6}, Body: func() { n.Set(b.Shr(n.Get(), i32(1))) }},
					{Values: []int64{5}, Body: b.Break},
				}, func() { n.Set(b.Add(b.Mul(n.Get(), i32(3)), i32(1))) })
			})
			return steps.Get()
		}, func(x, _ int32) (steps int32) {
			for n := x & 255; n > 1; {
				switch steps++; {
				case n%2 == 0:
					n /= 2
				case n%8 == 5:
					return steps
				default:
					n = 3*n + 1
				}
			}
			return steps
		}),
		control("blocks and phis", func(b *ir.Builder, x, y ir.Value) ir.Value {
			before, head, step, end := b.Block(), b.NewBlock("gcd"), b.NewBlock("step"), b.NewBlock("end")
			b.BranchIf(b.Compare(ir.Lt, x, y), head, head) // two edges from one block
			b.SetBlock(head)
			p, q := b.Phi(ir.I32), b.Phi(ir.I32)
			b.BranchIf(b.Compare(ir.Eq, q.Value(), i32(0)), end, step)
			b.SetBlock(step)
			p.Add(x, before)
			p.Add(q.Value(), step)
			q.Add(y, before)
			q.Add(b.URem(p.Value(), q.Value()), step)
			b.Branch(head)
			b.SetBlock(end)
			return p.Value()
		}, func(x, y int32) int32 {
			return int32(new(big.Int).GCD(nil, nil, big.NewInt(int64(uint32(x))), big.NewInt(int64(uint32(y)))).Uint64())
		}),
	}
}

func callOps() []op {
	number := ir.Param{Type: ir.I32}
	return []op{
		control("recursion", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			fib := b.Module().NewFunc("main.fib", ir.I32, number)
			fib.Define(func(b *ir.Builder) {
				n := b.Param(0)
				b.IfElse(b.Compare(ir.Lt, n, i32(2)), func() { b.Return(n) },
					func() { b.Return(b.Add(b.Call(fib, b.Sub(n, i32(1))), b.Call(fib, b.Sub(n, i32(2))))) })
			})
			return b.Call(fib, b.And(x, i32(7)))
		}, func(x, _ int32) int32 { return []int32{0, 1, 1, 2, 3, 5, 8, 13}[x&7] }),
		control("a table of functions", func(b *ir.Builder, x, y ir.Value) ir.Value {
			m, pair := b.Module(), ir.Struct(ir.I8, ir.I64)
			var addresses []ir.Value
			for n := range int64(2) {
				f := m.NewFunc("scale[T]", pair, number) // one name twice, and an illegal one
				f.SetInline(false)
				f.Define(func(b *ir.Builder) { b.Return(b.Compose(pair, ir.Int(ir.I8, n+2), b.Convert(b.Param(0), ir.I64))) })
				addresses = append(addresses, f.Address())
			}
			functions := m.NewVariable(ir.Variable{Space: addrspace.Global, Init: ir.Composite(ir.Array(2, addresses[0].Type()), addresses...)})
			result := b.CallPointer(b.Load(b.GEP(functions, i32(0), b.And(y, i32(1)))), x)
			return b.Mul(b.Convert(b.Extract(result, 0), ir.I32), b.Convert(b.Extract(result, 1), ir.I32))
		}, func(x, y int32) int32 { return x * (2 + y&1) }),
		control("initialisers", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			m, entry := b.Module(), ir.PackedStruct(ir.I8, ir.I32)
			text := m.NewVariable(ir.Variable{Name: "WARP_SZ", Space: addrspace.Constant, Immutable: true, Init: ir.Bytes([]byte("\"\\\n\xff"))})
			packed := m.NewVariable(ir.Variable{Name: "ops_i32_param_0", Init: ir.Composite(entry, ir.Int(ir.I8, 1), i32(1000))})
			pointer := m.NewVariable(ir.Variable{Name: "größe", Space: addrspace.Constant, Init: packed})
			letter := b.UConvert(b.Load(b.GEP(text, i32(0), b.And(x, i32(3)))), ir.I32)
			return b.Add(letter, b.Load(b.GEP(b.Load(pointer), i32(0), i32(1)), ir.Align(1)))
		}, func(x, _ int32) int32 { return 1000 + int32("\"\\\n\xff"[x&3]) }),
		control("initialisers that back ends get wrong", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			m, odd := b.Module(), ir.IntType(24)
			pair := m.NewVariable(ir.Variable{Space: addrspace.Global, Init: ir.Composite(ir.Array(2, odd), ir.Int(odd, -70000), ir.Int(odd, 2))})
			half := m.NewVariable(ir.Variable{Space: addrspace.Constant, Init: ir.Float(ir.F16, 5)})
			return b.Add(b.Convert(b.Load(b.GEP(pair, i32(0), b.And(x, i32(1)))), ir.I32), b.Convert(b.Load(half), ir.I32))
		}, func(x, _ int32) int32 { return []int32{-70000, 2}[x&1] + 5 }),
		control("vectors", func(b *ir.Builder, x, y ir.Value) ir.Value {
			v := b.Compose(ir.Vector(2, ir.I32), x, y)
			mixed := b.Permute(v, b.Mul(v, ir.Int(v.Type(), 3)), 3, 0, 1, 2)
			return b.ExtractAt(b.InsertAt(mixed, b.And(y, i32(3)), i32(-9)), b.And(x, i32(3)))
		}, func(x, y int32) int32 {
			lanes := [4]int32{3 * y, x, y, 3 * x}
			lanes[y&3] = -9
			return lanes[x&3]
		}),
		control("halves packed in floats", func(b *ir.Builder, x, y ir.Value) ir.Value {
			small := func(v ir.Value) ir.Value { return b.Convert(b.And(v, i32(255)), ir.F16) }
			pair := b.Compose(ir.Vector(2, ir.F16), small(x), small(y))
			packed := b.Bitcast(b.Add(pair, pair), ir.F32)
			pair = b.Bitcast(b.Neg(packed), pair.Type())
			four := b.Permute(pair, pair, 0, 1, 1, 0)
			floats := b.Bitcast(b.Add(four, four), ir.Vector(2, ir.F32))
			four = b.Bitcast(b.Permute(floats, floats, 1, 0), four.Type())
			return b.Sub(b.Convert(b.Extract(four, 0), ir.I32), b.Mul(i32(3), b.Convert(b.Extract(four, 1), ir.I32)))
		}, func(x, y int32) int32 { return -4*(y&255) - 12*(x&255) }),
		control("vectors of halves in memory", func(b *ir.Builder, x, y ir.Value) ir.Value {
			sum := i32(0)
			for _, n := range []int{2, 4, 8, 16} {
				t, lanes := ir.Vector(n, ir.F16), make([]ir.Value, 2*n)
				for i := range lanes {
					lanes[i] = ir.Float(ir.F16, float64(i))
				}
				align := ir.Align(min(2*n, 16)) // sm_120 would move 32 bytes at once, and then not run on an older GPU
				rows := ir.Composite(ir.Array(2, t), ir.Composite(t, lanes[:n]...), ir.Composite(t, lanes[n:]...))
				row := b.Load(b.GEP(b.Module().NewVariable(ir.Variable{Space: addrspace.Global, Init: rows}), i32(0), b.And(x, i32(1))), align)
				slot := b.Alloca(t)
				b.Store(slot, b.Add(row, row), align)
				lane := b.Load(b.GEP(b.Bitcast(slot, ir.Pointer(ir.F16, addrspace.Generic)), b.And(y, i32(int64(n-1)))))
				sum = b.Add(b.Mul(sum, i32(64)), b.Convert(lane, ir.I32))
			}
			return sum
		}, func(x, y int32) (sum int32) {
			for _, n := range []int32{2, 4, 8, 16} {
				sum = 64*sum + 2*(x&1*n+y&(n-1))
			}
			return sum
		}),
		control("libdevice with a pointer", func(b *ir.Builder, x, _ ir.Value) ir.Value {
			exponent := b.Alloca(ir.I32)
			b.Intrinsic("__nv_frexp", b.Convert(x, ir.F64), exponent)
			return b.Load(exponent)
		}, func(x, _ int32) int32 { _, e := math.Frexp(float64(x)); return int32(e) }),
	}
}
