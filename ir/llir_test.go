package ir_test

import (
	"strings"
	"testing"

	"github.com/llir/llvm/asm"
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/ir"
)

// bareModule falls into llir's traps: a space set after construction, an inexact
// float, repeated and illegal names, and a convention that the call lacks.
func bareModule() *llir.Module {
	src := llir.NewModule()
	array := types.NewArray(4, types.Float)
	tile := src.NewGlobalDef("my.tile", constant.NewUndef(array))
	tile.AddrSpace, tile.Linkage = 3, enum.LinkageInternal

	half := src.NewFunc("half of", types.Float, llir.NewParam("", types.Float))
	half.Linkage, half.CallingConv = enum.LinkageInternal, enum.CallingConvFast
	body := half.NewBlock("")
	body.NewRet(body.NewFMul(half.Params[0], constant.NewFloat(types.Float, 0.1)))

	k := src.NewFunc("k", types.Void, llir.NewParam("2x", types.NewPointer(types.Float)))
	k.CallingConv = enum.CallingConvPTXKernel
	entry, zero := k.NewBlock("x"), constant.NewInt(types.I32, 0)
	cell := entry.NewGetElementPtr(array, tile, zero, zero)
	x := entry.NewLoad(types.Float, cell)
	cell.SetName("x")
	x.SetName("x")
	entry.NewStore(entry.NewCall(half, entry.NewFNeg(x)), k.Params[0])
	entry.NewRet(nil)
	return src
}

func TestFromLLIR(t *testing.T) {
	m := ir.FromLLIR(bareModule())
	m.NewKernel("k", ir.Param{Type: ir.Pointer(ir.F32, 0)}).Define(func(b *ir.Builder) {
		b.Store(b.Param(0), b.Call(m.Func("half of"), ir.Float(ir.F32, 2)))
	})
	got := text(t, m, ir.NVVM7)
	for _, want := range []string{
		"@my_tile = internal addrspace(3) global",
		"%x.2 = load float, float addrspace(3)* %x.1",
		"0x3FB99999A0000000", // 0.1 rounded, where llir truncates it
		"define void @k(float* %arg2x)",
		"call float @half_of(float 2.0)",
		"fsub float -0.0, %x.2",
		`@k, !"kernel"`, `@k_1, !"kernel"`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestIncompleteLLIRIsReported(t *testing.T) {
	for want, damage := range map[string]func(k *llir.Func){
		"does not end":          func(k *llir.Func) { k.Blocks[0].Term = nil },
		"an operand is missing": func(k *llir.Func) { k.Blocks[0].Insts[1].(*llir.InstLoad).Src = nil },
		"incomplete":            func(k *llir.Func) { k.Blocks = append(k.Blocks, nil) },
		"a type is missing":     func(k *llir.Func) { k.Params[0].Typ = nil },
		"in @k, %x, instruction 1: %x is used before it is defined": func(k *llir.Func) {
			gep := k.Blocks[0].Insts[0].(*llir.InstGetElementPtr)
			gep.Src, gep.Typ = gep, nil
		},
		"contains itself": func(k *llir.Func) { p := k.Params[0].Typ.(*types.PointerType); p.ElemType = p },
		`"x86_64-linux"`:  func(k *llir.Func) { k.Parent.TargetTriple = "x86_64-linux" },
	} {
		src := bareModule()
		damage(src.Funcs[1])
		if _, err := ir.FromLLIR(src).Text(ir.Typed, 0); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "llir_test.go") {
			t.Errorf("want %q at the call of FromLLIR, got %v", want, err)
		}
	}
	if err := ir.FromLLIR(nil).Err(); err == nil {
		t.Error("a nil module is accepted")
	}
}

// What llir prints of our module means the same when llir reads it back.
func TestLLIRIsSelfContained(t *testing.T) {
	m := kernels.Module("saxpy", "matmul")
	for _, f := range m.LLIR().Funcs { // llir needs names to be unique itself
		for _, b := range f.Blocks {
			for _, inst := range b.Insts {
				if named, ok := inst.(interface{ SetName(string) }); ok {
					named.SetName("")
				}
			}
		}
	}
	back, err := asm.ParseString("llir.ll", m.LLIR().String())
	if err != nil {
		t.Fatal(err)
	}
	if got, want := text(t, ir.FromLLIR(back), ir.Typed), text(t, m, ir.Typed); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
