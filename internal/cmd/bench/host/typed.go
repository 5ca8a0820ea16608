package host

import (
	"slices"
	"strconv"

	"github.com/llir/llvm/asm"
	llir "github.com/llir/llvm/ir"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

type (
	typedParams struct {
		In, Out kernel.Global[kernel.F32]
		N       kernel.I32
	}
	helperParams struct{ X, Y kernel.F32 }
)

// buildTyped builds w with package kernel. That does more than the baseline: it widens each
// index, and a value leaves a branch through a variable.
func (w workload) buildTyped() *ir.Module {
	m := ir.NewModule()
	helper := kernel.Extern[helperParams, kernel.F32](m, "helper")
	for i, steps := range w {
		kernel.Define(m, "k"+strconv.Itoa(i), func(b *kernel.Builder, p typedParams) {
			k := typedKernel{Builder: b, typedParams: p, helper: helper}
			k.ints.push(p.N)
			k.ints.push(b.ThreadX())
			k.floats.push(k.ints.back(0).F32())
			k.merged = kernel.NewVar(b, k.floats.back(0))
			for _, s := range steps {
				k.add(s)
			}
		})
	}
	return m
}

// typedKernel adds steps with package kernel.
type typedKernel struct {
	*kernel.Builder
	typedParams
	helper *kernel.Func[helperParams, kernel.F32]
	merged *kernel.Var[kernel.F32]
	ints   recent[kernel.I32]
	floats recent[kernel.F32]
}

func (k *typedKernel) intOperands(s step) (x, y kernel.I32) {
	if s.constant != 0 {
		return k.ints.back(s.x), k.I32(int32(s.constant))
	}
	return k.ints.back(s.x), k.ints.back(s.y)
}

func (k *typedKernel) floatOperands(s step) (x, y kernel.F32) {
	if s.constant != 0 {
		return k.floats.back(s.x), k.F32(float32(s.constant) / 4)
	}
	return k.floats.back(s.x), k.floats.back(s.y)
}

func (k *typedKernel) add(s step) {
	switch s.op {
	case intAdd:
		k.ints.push(kernel.I32.Add(k.intOperands(s)))
	case intMul:
		k.ints.push(kernel.I32.Mul(k.intOperands(s)))
	case intAnd:
		k.ints.push(kernel.I32.And(k.intOperands(s)))
	case intXor:
		k.ints.push(kernel.I32.Xor(k.intOperands(s)))
	case floatAdd:
		k.floats.push(kernel.F32.Add(k.floatOperands(s)))
	case floatSub:
		k.floats.push(kernel.F32.Sub(k.floatOperands(s)))
	case floatMul:
		k.floats.push(kernel.F32.Mul(k.floatOperands(s)))
	case convert:
		k.floats.push(k.ints.back(s.x).F32())
	case intMin:
		x, y := k.intOperands(s)
		k.ints.push(kernel.Select(x.Lt(y), x, y))
	case floatMin:
		x, y := k.floatOperands(s)
		k.floats.push(kernel.Select(x.Lt(y), x, y))
	case load:
		k.floats.push(k.In.Load(k.ints.back(s.x)))
	case store:
		k.Out.Store(k.ints.back(s.x), k.floats.back(s.y))
	case call:
		x, y := k.floatOperands(s)
		k.floats.push(k.helper.Call(k.Builder, helperParams{x, y}))
	case intrinsic:
		x, y := k.floatOperands(s)
		k.floats.push(x.FMA(y, k.floats.back(0)))
	case branch:
		i, j := k.intOperands(s)
		x, y := k.floatOperands(s)
		k.merged.Set(x)
		k.If(i.Lt(j), func() { k.merged.Set(x.Mul(y)) })
		k.floats.push(k.merged.Get())
	}
}

// checkTyped has llir's parser find the baseline's operations, in order, in what package kernel makes of w.
func (w workload) checkTyped() error {
	text, err := verifiedText(w.buildTyped())
	if err != nil {
		return err
	}
	m, err := asm.ParseString("workload.ll", text)
	if err != nil {
		return errors.Wrap(err, "llir cannot read what was emitted")
	}
	if !slices.Equal(operations(m), operations(w.buildBare())) {
		return errors.New("package kernel has built other operations than llir")
	}
	return nil
}

// operations leaves out what widens an index or merges values.
func operations(m *llir.Module) (list []ll.Op) {
	for _, f := range m.Funcs {
		for n := range ll.Body(f) {
			access, _ := ll.AsAccess(n)
			_, ofVariable := access.Pointer.(*llir.InstAlloca)
			if op := ll.HeadOf(n).Op; !ofVariable && op != ll.OpAlloca && op != ll.OpPhi && op != ll.SExt.Op() {
				list = append(list, op)
			}
		}
	}
	return list
}
