package host

import (
	"strconv"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

// buildBare builds w with llir alone. It does the least that gives the same code: no
// checks, no positions, and no names inside a function.
func (w workload) buildBare() *llir.Module {
	m := llir.NewModule()
	float := func() *llir.Param { return llir.NewParam("", types.Float) }
	helper := m.NewFunc("helper", types.Float, float(), float())
	fma := m.NewFunc("llvm.fma.f32", types.Float, float(), float(), float())
	tid := m.NewFunc("llvm.nvvm.read.ptx.sreg.tid.x", types.I32)
	pointer := &types.PointerType{ElemType: types.Float, AddrSpace: 1}
	for i, steps := range w {
		f := m.NewFunc("k"+strconv.Itoa(i), types.Void, llir.NewParam("", pointer), llir.NewParam("", pointer), llir.NewParam("", types.I32))
		k := bareKernel{Block: f.NewBlock(""), fn: f, helper: helper, fma: fma}
		k.ints.push(f.Params[2])
		k.ints.push(k.NewCall(tid))
		k.floats.push(k.NewSIToFP(k.ints.back(0), types.Float))
		for _, s := range steps {
			k.add(s)
		}
		k.NewRet(nil)
	}
	return m
}

// bareKernel adds steps with llir's constructors.
type bareKernel struct {
	*llir.Block
	fn, helper, fma *llir.Func
	ints, floats    recent[value.Value]
}

func (k *bareKernel) intOperands(s step) (x, y value.Value) {
	if s.constant != 0 {
		return k.ints.back(s.x), constant.NewInt(types.I32, int64(s.constant))
	}
	return k.ints.back(s.x), k.ints.back(s.y)
}

func (k *bareKernel) floatOperands(s step) (x, y value.Value) {
	if s.constant != 0 {
		return k.floats.back(s.x), constant.NewFloat(types.Float, float64(s.constant)/4)
	}
	return k.floats.back(s.x), k.floats.back(s.y)
}

func (k *bareKernel) element(param int, s step) value.Value {
	p := k.NewGetElementPtr(types.Float, k.fn.Params[param], k.ints.back(s.x))
	p.InBounds = true
	return p
}

func (k *bareKernel) add(s step) {
	switch s.op {
	case intAdd:
		k.ints.push(k.NewAdd(k.intOperands(s)))
	case intMul:
		k.ints.push(k.NewMul(k.intOperands(s)))
	case intAnd:
		k.ints.push(k.NewAnd(k.intOperands(s)))
	case intXor:
		k.ints.push(k.NewXor(k.intOperands(s)))
	case floatAdd:
		k.floats.push(k.NewFAdd(k.floatOperands(s)))
	case floatSub:
		k.floats.push(k.NewFSub(k.floatOperands(s)))
	case floatMul:
		k.floats.push(k.NewFMul(k.floatOperands(s)))
	case convert:
		k.floats.push(k.NewSIToFP(k.ints.back(s.x), types.Float))
	case intMin:
		x, y := k.intOperands(s)
		k.ints.push(k.NewSelect(k.NewICmp(enum.IPredSLT, x, y), x, y))
	case floatMin:
		x, y := k.floatOperands(s)
		k.floats.push(k.NewSelect(k.NewFCmp(enum.FPredOLT, x, y), x, y))
	case load:
		k.floats.push(k.NewLoad(types.Float, k.element(0, s)))
	case store:
		k.NewStore(k.floats.back(s.y), k.element(1, s))
	case call:
		x, y := k.floatOperands(s)
		k.floats.push(k.NewCall(k.helper, x, y))
	case intrinsic:
		x, y := k.floatOperands(s)
		k.floats.push(k.NewCall(k.fma, x, y, k.floats.back(0)))
	case branch:
		i, j := k.intOperands(s)
		x, y := k.floatOperands(s)
		before, then, end := k.Block, k.fn.NewBlock(""), k.fn.NewBlock("")
		k.NewCondBr(k.NewICmp(enum.IPredSLT, i, j), then, end)
		product := then.NewFMul(x, y)
		then.NewBr(end)
		k.Block = end
		k.floats.push(k.NewPhi(llir.NewIncoming(x, before), llir.NewIncoming(product, then)))
	}
}
