package host

import (
	"strconv"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/verify"
)

// emit builds, verifies and prints w with the public API.
func (w workload) emit() (string, error) { return verifiedText(w.build()) }

func verifiedText(m *ir.Module) (string, error) {
	found, err := verify.Module(m, verify.Options{Arch: arch})
	if err != nil {
		return "", err
	}
	if err := found.Err(); err != nil {
		return "", err
	}
	return m.Text(ir.Typed, arch)
}

func (w workload) build() *ir.Module {
	m := ir.NewModule()
	helper := m.Extern("helper", ir.F32, ir.Param{Type: ir.F32}, ir.Param{Type: ir.F32})
	pointer := ir.Pointer(ir.F32, addrspace.Global)
	for i, steps := range w {
		f := m.NewKernel("k"+strconv.Itoa(i), ir.Param{Name: "in", Type: pointer}, ir.Param{Name: "out", Type: pointer}, ir.Param{Name: "n", Type: ir.I32})
		f.Define(func(b *ir.Builder) {
			k := checkedKernel{Builder: b, helper: helper}
			k.ints.push(b.Param(2))
			k.ints.push(b.Intrinsic("sreg.tid.x"))
			k.floats.push(b.Convert(k.ints.back(0), ir.F32))
			for _, s := range steps {
				k.add(s)
			}
		})
	}
	return m
}

// checkedKernel adds steps with gonvvm's builder.
type checkedKernel struct {
	*ir.Builder
	helper       *ir.Func
	ints, floats recent[ir.Value]
}

func (k *checkedKernel) intOperands(s step) (x, y ir.Value) {
	if s.constant != 0 {
		return k.ints.back(s.x), ir.Int(ir.I32, int64(s.constant))
	}
	return k.ints.back(s.x), k.ints.back(s.y)
}

func (k *checkedKernel) floatOperands(s step) (x, y ir.Value) {
	if s.constant != 0 {
		return k.floats.back(s.x), ir.Float(ir.F32, float64(s.constant)/4)
	}
	return k.floats.back(s.x), k.floats.back(s.y)
}

func (k *checkedKernel) add(s step) {
	switch s.op {
	case intAdd:
		k.ints.push(k.Add(k.intOperands(s)))
	case intMul:
		k.ints.push(k.Mul(k.intOperands(s)))
	case intAnd:
		k.ints.push(k.And(k.intOperands(s)))
	case intXor:
		k.ints.push(k.Xor(k.intOperands(s)))
	case floatAdd:
		k.floats.push(k.Add(k.floatOperands(s)))
	case floatSub:
		k.floats.push(k.Sub(k.floatOperands(s)))
	case floatMul:
		k.floats.push(k.Mul(k.floatOperands(s)))
	case convert:
		k.floats.push(k.Convert(k.ints.back(s.x), ir.F32))
	case intMin:
		x, y := k.intOperands(s)
		k.ints.push(k.Select(k.Compare(ir.Lt, x, y), x, y))
	case floatMin:
		x, y := k.floatOperands(s)
		k.floats.push(k.Select(k.Compare(ir.Lt, x, y), x, y))
	case load:
		k.floats.push(k.Load(k.GEP(k.Param(0), k.ints.back(s.x))))
	case store:
		k.Store(k.GEP(k.Param(1), k.ints.back(s.x)), k.floats.back(s.y))
	case call:
		x, y := k.floatOperands(s)
		k.floats.push(k.Call(k.helper, x, y))
	case intrinsic:
		x, y := k.floatOperands(s)
		k.floats.push(k.Intrinsic("fma", x, y, k.floats.back(0)))
	case branch:
		i, j := k.intOperands(s)
		x, y := k.floatOperands(s)
		before, then := k.Block(), k.Block()
		var product ir.Value
		k.If(k.Compare(ir.Lt, i, j), func() { product, then = k.Mul(x, y), k.Block() })
		phi := k.Phi(ir.F32)
		phi.Add(x, before)
		phi.Add(product, then)
		k.floats.push(phi.Value())
	}
}
