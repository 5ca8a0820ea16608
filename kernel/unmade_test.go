package kernel_test

import (
	"errors"
	"fmt"
	"reflect"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

func TestUnsetValuesAndRepeatedNamesAreReported(t *testing.T) {
	m := ir.NewModule()
	kernel.Define(m, "k", func(_ *kernel.Builder, p args) {
		var out kernel.Global[i32]
		var i i32
		var v *kernel.Var[i32]
		var sum *kernel.Accumulator[f32]
		var k *kernel.Builder
		out.Store(i, i)                            // want builder: never set
		out.Store4(nil, kernel.Vec4[i32]{})        // want builder: never set
		out.AtomicAdd(i, i)                        // want builder: never set
		out.AtomicMax(i, p.N)                      // want builder: never set
		out.CompareAndSwap(i, i, i)                // want builder: never set
		out.Load(i, ir.Acquire)                    // want builder: never set
		v.Set(i)                                   // want builder: never set
		sum.Set(0, kernel.FragmentC[f32]{})        // want builder: never set
		(*ir.Var)(nil).Set(ir.Bool(true))          // want builder: variable was never made
		k.Barrier()                                // want builder: builder was never made
		new(kernel.Func[args, i32]).Define(nil)    // want builder: function was never made
		kernel.NewGlobal[i32](nil, "", []int32{1}) // want builder: module was never made
	})
	nothing := func(*kernel.Builder, args) {}
	kernel.Define(m, "k", nothing)                // want symbols: the kernel "k" is already defined
	m.NewKernel("k").Define(func(*ir.Builder) {}) // want symbols: the kernel "k" is already defined
	m.NewKernel("a.b").Define(func(*ir.Builder) {})
	kernel.Define(m, "a.b", nothing) // want symbols: the kernel "a.b" is already defined
	kernel.NewGlobal[i32](m, "table", []int32{1})
	kernel.NewConstant[i32](m, "table", []int32{1}) // want symbols: the variable "table" is already defined
	function := func() *kernel.Func[args, i32] {
		return kernel.NewFunc[args, i32](m, "f").Define(func(_ *kernel.Builder, p args) i32 { return p.N })
	}
	first, second := function(), function()
	second.Export().Export()
	first.Export() // want symbols: the exported function "f" is already defined
	found, _ := errors.AsType[ir.Diagnostics](m.Err())
	marked.Check(t, "unmade_test.go", found)

	adopted := ir.FromLLIR(m.LLIR())
	kernel.Define(adopted, "k", nothing)
	if adopted.Err() == nil {
		t.Error("a kernel takes the name of an adopted one")
	}
}

func TestAStrayErrorStaysWithItsGoroutine(t *testing.T) {
	good, bad := ir.NewModule(), ir.NewModule()
	kernel.Define(good, "k", func(*kernel.Builder, args) {
		var other sync.WaitGroup
		other.Go(func() { kernel.Global[i32]{}.Store(nil, i32{}) })
		other.Wait()
		kernel.Define(bad, "k", func(*kernel.Builder, args) { kernel.Global[i32]{}.Store(nil, i32{}) })
	})
	must.Succeed(t, good.Err())
	if bad.Err() == nil {
		t.Error("the store is not reported")
	}
}

// Each function, and each method of a nil or zero receiver, is called with zero arguments.
func TestNothingPanicsOnZeroValues(t *testing.T) {
	type f16 = kernel.F16
	calls := map[string]reflect.Value{}
	for _, f := range []any{
		kernel.On, kernel.Define[args], kernel.NewFunc[args, i32], kernel.Extern[args, i32], kernel.Intrinsic[i32], kernel.ToIR[pair], kernel.FromIR[pair],
		kernel.NewVar[pair], kernel.NewShared[i32], kernel.DynamicShared[i32], kernel.NewLocal[i32], kernel.NewGlobal[i32, int32], kernel.Const[i32, int],
		kernel.Prefetch[i32], kernel.Shuffle[pair], kernel.MatchAny[pair], kernel.MatchAll[i32], kernel.Redux[int32], kernel.WarpReduce[i32],
		kernel.WarpExclusiveScan[i32], kernel.BlockScan[i32], kernel.BlockExclusiveScan[i32], kernel.CopyAsync[i32], kernel.LoadBulk[i32],
		kernel.StoreBulk[i32], kernel.InBlock[i32], kernel.NewMBarriers, kernel.Swizzled[i32], kernel.LoadMatrices[i32], kernel.StoreMatrices[i32],
		kernel.LoadA[f16], kernel.LoadB[f16], kernel.LoadC[f16], kernel.MMA[f16, f16, f16], kernel.NewAccumulator[f16], kernel.NewDescriptor[f16],
		kernel.WGMMA[f16, f16, f32], kernel.Select[pair], kernel.Convert[i32, f32], kernel.Bitcast[i32, f32],
		ir.FromLLIR, ir.Composite, ir.BigInt, ir.Int, ir.Float, ir.Zero, ir.NamedStruct, ir.FuncType,
		func(k *kernel.Builder, n i32) {
			for range kernel.Range(k, n, n) {
				k.While(nil, k.Break)
			}
		},
	} {
		calls[reflect.TypeOf(f).String()] = reflect.ValueOf(f)
	}
	for _, x := range []any{
		new(ir.Module), (*ir.Module)(nil), new(ir.Func), (*ir.Func)(nil), new(ir.Builder), (*ir.Builder)(nil), new(ir.Var), (*ir.Var)(nil),
		new(ir.Phi), (*ir.Phi)(nil), ir.Value{}, ir.Type{}, new(kernel.Builder), (*kernel.Builder)(nil),
		new(kernel.Func[args, i32]), (*kernel.Func[args, i32])(nil), new(kernel.Var[i32]), (*kernel.Var[i32])(nil),
		new(kernel.Accumulator[f32]), (*kernel.Accumulator[f32])(nil), kernel.Variable[kernel.Global[i32]]{}, kernel.MBarrier{},
		kernel.TensorMap[f32]{}, kernel.Descriptor[f16]{}, kernel.Global[i32]{}, kernel.In[i32]{}, i32{}, f32{}, kernel.Bool{}, kernel.F16x2{},
	} {
		for method, f := range reflect.ValueOf(x).Methods() {
			calls[fmt.Sprintf("%T.%s, zero: %v", x, method.Name, reflect.ValueOf(x).IsZero())] = f
		}
	}
	kernel.Define(ir.NewModule(), "k", func(k *kernel.Builder, _ args) {
		for name, f := range calls {
			for _, builder := range []*kernel.Builder{nil, k} {
				var zeros []reflect.Value
				for in := range f.Type().Ins() {
					if zeros = append(zeros, reflect.Zero(in)); in == reflect.TypeOf(k) {
						zeros[len(zeros)-1] = reflect.ValueOf(builder)
					}
				}
				func() {
					defer func() {
						if cause := recover(); cause != nil {
							t.Errorf("%s: %v", name, cause)
						}
					}()
					if f.Type().IsVariadic() {
						zeros = zeros[:len(zeros)-1]
					}
					f.Call(zeros)
				}()
			}
		}
	})
}
