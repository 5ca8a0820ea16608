package kernel_test

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

type args struct {
	N kernel.I32
	X kernel.In[kernel.F32]
	Y kernel.Global[kernel.F32]
}

type pair struct {
	kernel.Struct
	Key   kernel.I32
	Value kernel.F32
}

type withGoField struct {
	kernel.Struct
	Count int
}

func misuseLoops(k *kernel.Builder, p args) {
	sum := k.F32(0)
	for i := range k.GridStride(p.N) {
		sum = sum.Add(p.X.Load(i))
	}
	p.Y.Store(p.N, sum) // want dominance: make a Var before the loop

	for i := range kernel.Range(k, k.I32(0), p.N) { // want builder: Go's break
		p.Y.Store(i, k.F32(1))
		break
	}
	var inner kernel.F32
	k.If(p.N.Gt(k.I32(0)), func() { inner = p.X.Load(p.N) })
	p.Y.Store(p.N, inner)                                // want dominance: inside the if
	k.Continue()                                         // want builder: outside any loop
	for range kernel.RangeStep(k, p.N, p.N, k.I32(-1)) { // want builder: cannot step by -1
		k.Barrier()
	}
}

func misuseGoVariables(k *kernel.Builder, p args) {
	x, found := p.X.Load(p.N), k.Bool(false)
	k.If(x.Lt(k.F32(0)), func() { x = k.F32(0) })
	p.Y.Store(p.N, x) // want dominance: inside the if
	for range k.GridStride(p.N) {
		found = k.Bool(true)
	}
	k.If(found, k.Trap) // want dominance: inside the loop

	i, one := k.I32(0), k.I32(1)
	k.While(func() kernel.Bool { return i.Lt(p.N) }, func() { // want builder: can never end
		p.Y.Store(i, k.F32(1))
		i = i.Add(one)
	})
	positive := p.N.Gt(one)
	for _, leave := range []func(){k.Break, k.Return, k.Trap} {
		k.While(func() kernel.Bool { return positive }, func() { k.If(p.Y.Load(one).Lt(k.F32(0)), leave) })
	}
	k.While(func() kernel.Bool { return k.Bool(true) }, k.Barrier)
}

func misuseValues(k *kernel.Builder, p args) {
	var unset kernel.F32
	p.Y.Store(p.N, unset.Add(unset)) // want builder: never set
	p.X.Load(nil)                    // want builder: never set
	var v *kernel.Var[kernel.I32]
	v.Set(p.N)                                              // want builder: NewVar
	kernel.Const[kernel.U8](k, -1)                          // want builder: -1 is not a value
	kernel.Const[kernel.I8](k, 128)                         // want builder: 128 is not a value
	kernel.Const[kernel.I32](k, 1.5)                        // want builder: whole number
	p.N.Add(p.N.Div(k.I32(0)))                              // want builder: division by zero
	p.N.Shl(k.I32(-1))                                      // want builder: negative
	kernel.Bitcast[kernel.F64](p.N)                         // want casts: number of bits
	kernel.Bitcast[kernel.Global[kernel.I32]](p.X)          // want builder: kernel.In[kernel.F32] to kernel.Global[kernel.I32]
	kernel.Bitcast[kernel.Local[kernel.F32]](p.Y.Generic()) // want builder: keeps its address space
	kernel.FromIR[kernel.F32](k, kernel.ToIR(k, p.N))       // want builder: the value is i32
	kernel.ShuffleUp(k, p.N, p.N, kernel.Width(12))         // want builder: groups of 12
	k.Ballot(p.N.Eq(p.N), kernel.Width(16))                 // want builder: only a shuffle
	k.SyncWarp(kernel.Lanes(k.U32(0)))                      // want builder: names no lane
	k.Switch(k.U32(1), []kernel.Case{{Values: []int64{1<<32 - 1}}}, nil)
	k.Switch(k.U32(1), []kernel.Case{{Values: []int64{-1}}}, nil)    // want builder: case -1 is not a value of kernel.U32
	k.Switch(p.N, []kernel.Case{{Values: []int64{0, 1 << 31}}}, nil) // want builder: case 2147483648 is not a value of kernel.I32
	var missing *kernel.Func[args, kernel.F32]
	missing.Call(k, p)                            // want builder: use NewFunc
	k.SetBounds(kernel.Bounds{MaxRegisters: 300}) // want launch-bounds: 1 to 255
}

func misuseMemory(k *kernel.Builder, p args) {
	tile := kernel.NewShared[kernel.F32](k, "tile", 8)
	tile.Load(k.I32(8))               // want builder: use 0 to 7
	tile.Load4(k.I32(6))              // want builder: use 0 to 4
	tile.At(k.I32(2)).Load(k.I32(-3)) // want builder: use -2 to 5
	tile.At(k.I32(8)).Load(k.I32(-1))
	tile.AtomicXor(p.N, k.F32(1))                         // want types: needs an integer
	kernel.NewShared[kernel.F32](k, "none", 0).Load(p.N)  // want builder: cannot have 0 elements
	kernel.NewLocal[kernel.I32](k, 4).AtomicAdd(p.N, p.N) // want builder: no atomics on local
	kernel.NewLocal[withGoField](k, 4)                    // want builder: int is not a value on the device
	pairs := kernel.NewLocal[pair](k, 4)
	pairs.Load4(p.N)                         // want builder: a vector holds numbers
	pairs.Store(p.N, pair{Key: p.N})         // want builder: never set
	kernel.Field[kernel.F32](pairs, "Key")   // want builder: field Key holds
	kernel.Field[kernel.F32](pairs, "value") // want builder: no field "value"
	type colour struct {
		kernel.Struct
		RGB [3]kernel.I32
	}
	rgb := kernel.Field[kernel.I32](kernel.NewLocal[colour](k, 1), "RGB")
	rgb.Store(k.I32(2), p.N)
	rgb.Store(k.I32(3), p.N)                                                            // want builder: use 0 to 2
	kernel.NewConstant[kernel.F32](k.IR().Module(), "c", []float64{1}).Ptr(k).Load(p.N) // want builder: float64 does not have the layout
}

func TestMisuseIsReportedAtItsLine(t *testing.T) {
	m := ir.NewModule()
	kernel.Define(m, "loops", misuseLoops)
	kernel.Define(m, "variables", misuseGoVariables)
	kernel.Define(m, "values", misuseValues)
	kernel.Define(m, "memory", misuseMemory)

	var leaked kernel.I32
	kernel.Define(m, "first", func(_ *kernel.Builder, p args) { leaked = p.N })
	kernel.Define(m, "second", func(_ *kernel.Builder, p args) {
		p.N.Add(leaked) // want dominance: belongs to the body of first
		leaked.Add(p.N) // want builder: first is finished
	})

	type misspelt struct {
		X kernel.In[kernel.F32] `gonvvm:"restrict"`
	}
	kernel.Define(m, "a", func(*kernel.Builder, kernel.I32) {})             // want builder: use a struct
	kernel.Define(m, "b", func(*kernel.Builder, struct{ n kernel.I32 }) {}) // want builder: field n
	kernel.Define(m, "c", func(*kernel.Builder, struct{ X []float32 }) {})  // want builder: []float32 is not a value
	kernel.Define(m, "d", func(*kernel.Builder, misspelt) {})               // want builder: unknown option "restrict"
	kernel.Define[args](m, "e", nil)                                        // want builder: is nil
	kernel.NewFunc[args, kernel.F32](m, "f")                                // want builder: has no body

	var found ir.Diagnostics
	if !errors.As(m.Err(), &found) {
		t.Fatal("nothing is reported")
	}
	marked.Check(t, "misuse_test.go", found)
}
