package ir_test

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// operands are what each misuse has to work with.
type operands struct{ n, x, p, cond, table ir.Value }

var misuses = []func(b *ir.Builder, o operands){
	func(b *ir.Builder, o operands) {
		sum := b.Add(o.n, o.x) // want types: differ: i32 and float
		b.Store(o.p, b.Mul(sum, sum))
		b.If(b.Compare(ir.Lt, sum, o.x), func() {
			b.And(o.x, o.x) // want types: needs integers
		})
		b.Add(o.n, o.n, ir.Contract)                  // want builder: flag
		b.Shl(o.n, ir.Int(ir.I32, 32))                // want builder: 0 to 31
		b.URem(o.n, ir.Zero(ir.I32))                  // want builder: division by zero
		b.Not(o.x)                                    // want types: needs integers
		b.Neg(o.p)                                    // want types: needs integers
		b.Compare(ir.Unordered, o.n, o.n)             // want types: floating-point
		b.Compare(0, o.n, o.n)                        // want builder: no predicate
		b.Select(o.n, o.x, o.x)                       // want types: a condition is i1
		b.Add(o.n, ir.Value{})                        // want builder: never set
		b.Freeze(b.Param(9))                          // want builder: no parameter 9
		b.Freeze(b.Intrinsic("barrier0"))             // want types: returns nothing
		b.Extract(ir.Zero(ir.Struct(ir.I8)), 1)       // want types: no member
		b.Extract(ir.Zero(ir.Vector(2, ir.I8)), -1)   // want types: no lane -1
		b.Insert(ir.Zero(ir.Array(2, ir.I8)), 0, o.n) // want types: cannot put i32
		b.Compose(ir.Vector(2, ir.F32), o.x)          // want types: has 2 members, not 1
		b.Permute(o.x, o.x, 0)                        // want types: needs vectors
	},
	func(b *ir.Builder, _ operands) {
		m, empty := b.Module(), ir.Pointer(ir.Struct(), addrspace.Global)
		b.Freeze(b.ParamLen(0))                                                                                      // want builder: is not a slice
		m.NewKernel("k", ir.Param{Type: ir.I32, Slice: true}).Define(func(*ir.Builder) {})                           // want builder: must be a pointer
		m.NewKernel("k", ir.Param{Type: empty, Slice: true}).Define(func(b *ir.Builder) { b.Freeze(b.ParamLen(0)) }) // want builder: has no size
		m.Extern("takesSlice", ir.Void, ir.Param{Type: ir.Pointer(ir.I8, addrspace.Global), Slice: true})            // want builder: only for kernels
	},
	func(b *ir.Builder, o operands) {
		var variable *ir.Var
		var phi *ir.Phi
		variable.Set(o.n)                                    // want builder: variable was never made
		b.Freeze(variable.Get())                             // want builder: never set
		phi.Add(o.n, b.Block())                              // want builder: phi was never made
		b.Freeze(phi.Value())                                // want builder: never set
		b.CallPointer(b.Module().Func("misspelt").Address()) // want builder: never set
	},
	func(b *ir.Builder, _ operands) {
		byte300 := ir.Int(ir.I8, 300) // want types: 300 does not fit in i8
		b.Add(byte300, byte300)
		b.Freeze(ir.Float(ir.F32, 1e39))                                                 // want types: too large
		b.Freeze(ir.Float(ir.F16, 65520))                                                // want types: too large
		b.Freeze(ir.FloatBits(ir.F16, 1<<16))                                            // want types: too many bits
		b.Freeze(ir.Int(ir.F32, 1))                                                      // want types: cannot have type float
		b.Freeze(ir.Zero(ir.Vector(0, ir.F32)))                                          // want types: not a vector type
		b.Freeze(ir.Zero(ir.Vector(2, ir.Struct())))                                     // want types: not a vector type
		b.Freeze(ir.Zero(ir.IntType(0)))                                                 // want types: 1 to 1024 bits
		b.Freeze(ir.Zero(ir.Array(-1, ir.I8)))                                           // want types: larger than any
		b.Freeze(ir.Zero(ir.Type{}))                                                     // want types: missing
		b.Freeze(ir.Zero(ir.Pointer(ir.I8, 2)))                                          // want types: no address space 2
		b.Freeze(ir.Composite(ir.Array(2, ir.I1), ir.Bool(true)))                        // want types: has 2 elements
		b.Alloca(ir.Void)                                                                // want types: no size
		b.Alloca(ir.NamedStruct("s", func(s ir.Type) []ir.Type { return []ir.Type{s} })) // want types: contains itself
	},
	func(b *ir.Builder, o operands) {
		b.Convert(o.p, ir.I64)                                // want casts: Bitcast
		b.Convert(o.x, ir.I1)                                 // want casts: compare it
		b.Bitcast(o.n, ir.F64)                                // want casts: number of bits
		b.Bitcast(o.p, ir.Pointer(ir.F32, addrspace.Generic)) // want casts: addrspacecast
		b.SpaceCast(o.p, addrspace.Shared)                    // want casts: disjoint
		b.SpaceCast(o.n, addrspace.Shared)                    // want casts: no address space
		b.Load(o.n)                                           // want types: needs a pointer
		b.Store(o.p, o.n)                                     // want types: cannot store i32
		b.Store(o.table, o.x)                                 // want space-access: constant memory
		b.Atomic(ir.AtomicAdd, o.table, o.x)                  // want space-access: no atomics on constant
		b.Atomic(ir.AtomicXor, o.p, o.x)                      // want types: needs an integer
		b.Load(o.p, ir.Align(3))                              // want types: power of two
		b.Load(o.p, ir.Release)                               // want types: cannot be release
		b.Store(o.p, o.x, ir.Invariant)                       // want builder: only a plain load
		b.Fence(ir.Relaxed, ir.DeviceScope)                   // want types: orders nothing
		b.GEP(o.p, o.x)                                       // want types: an index is an integer
		b.GEP(o.p, o.n, o.n)                                  // want types: no members
		b.GEP(b.Alloca(ir.Struct(ir.I8)), o.n, o.n)           // want types: does not name a field
		b.Var(o.n).Set(o.x)                                   // want types: holds i32, not float
	},
	func(b *ir.Builder, o operands) {
		b.Intrinsic("sreg.threadid.x")                                       // want intrinsic: did you mean sreg.tid.x?
		b.Intrinsic("max")                                                   // want intrinsic: and maxnum for floats
		b.Intrinsic("llvm.nvvm.barier0")                                     // want intrinsic: did you mean llvm.nvvm.barrier0?
		b.Intrinsic("sqrt", o.n)                                             // want intrinsic: operand 1 of llvm.sqrt cannot be i32
		b.Intrinsic("__nv_powf", o.x)                                        // want intrinsic: takes 2 operands
		b.Intrinsic("ctlz", o.n, o.cond)                                     // want intrinsic: must be a constant
		b.Intrinsic("fptosi.sat", o.x)                                       // want intrinsic: add it to the name
		b.Call(b.Func())                                                     // want kernel-signature: only the host
		b.Call(b.Module().Extern("f", ir.Void, ir.Param{Type: ir.I32}), o.x) // want types: argument 1 of @f is i32
		b.CallPointer(o.p)                                                   // want types: not a function
		b.Asm(ir.Asm{Text: "mov.u32 $0, $1;", Constraints: "=r,x"}, o.n)     // want inline-asm: unknown constraint "x"
		b.Asm(ir.Asm{Text: "mov.u32 $0, $2;", Constraints: "=r,r"}, o.n)     // want inline-asm: uses $2
		b.Asm(ir.Asm{Text: "mov.u32 %0, %1;", Constraints: "=r,r"}, o.n)     // want inline-asm: write $0
		b.Asm(ir.Asm{Text: "mov.u32 $0, $1;", Constraints: "=r,h"}, o.n)     // want inline-asm: does not fit
		b.Asm(ir.Asm{Text: "mov.u32 $0, $1;", Constraints: "=r,n"}, o.n)     // want inline-asm: not an integer constant
		b.Asm(ir.Asm{Text: "add.u32 $0, $0, 1;", Constraints: "+r"}, o.n)    // want inline-asm: CUDA C
		b.Asm(ir.Asm{Text: "exit;", Constraints: "r"})                       // want inline-asm: 1 inputs
		b.Asm(ir.Asm{Text: "$L: exit;"})                                     // want inline-asm: $$
		b.Asm(ir.Asm{Text: "exit;\x00"})                                     // want inline-asm: ASCII
	},
	func(b *ir.Builder, o operands) {
		sum := o.x
		b.For(ir.Range{From: ir.Zero(ir.I32), To: o.n}, func(ir.Value) { sum = b.Add(sum, o.x) })
		b.Store(o.p, sum) // want dominance: make a Var
		b.While(nil, func() { sum = b.Add(o.x, o.x); b.Break() })
		b.Store(o.p, sum)                                                         // want dominance: inside the loop
		b.Break()                                                                 // want builder: outside any loop
		b.If(o.n, func() {})                                                      // want types: a condition is i1
		b.For(ir.Range{From: o.n, To: o.x}, nil)                                  // want types: one integer type
		b.For(ir.Range{From: o.n, To: o.n, Step: ir.Zero(ir.I32)}, nil)           // want builder: cannot step by 0
		b.Switch(o.n, []ir.Case{{Values: []int64{1}}, {Values: []int64{1}}}, nil) // want types: two cases for 1
		b.Switch(o.n, []ir.Case{{Values: []int64{1 << 40}}}, nil)                 // want types: does not fit
		b.Switch(o.x, nil, nil)                                                   // want types: needs an integer
		b.If(o.cond, func() {
			b.Return()
			b.Store(o.p, o.x) // want terminators: can never run
		})
		b.If(o.cond, func() { b.Return(o.n) }) // want types: returns void, not i32
		b.Phi(ir.I32).Add(o.x, b.Block())      // want types: a phi of i32 is given float
		b.If(o.cond, func() { b.Branch(nil) }) // want terminators: nil
	},
	func(b *ir.Builder, _ operands) {
		dangling := b.NewBlock("dangling") // want terminators: dangling does not end
		b.Branch(dangling)
	},
	func(b *ir.Builder, o operands) {
		m := b.Module()
		var finished *ir.Builder
		m.NewFunc("inner", ir.Void).Define(func(inner *ir.Builder) {
			finished = inner
			inner.Freeze(o.n) // want dominance: belongs to the body of k
		})
		finished.Intrinsic("barrier0")                                           // want builder: finished
		m.NewFunc("silent", ir.I32).Define(func(*ir.Builder) {})                 // want terminators: without a result
		m.NewFunc("bodiless", ir.Void)                                           // want builder: has no body
		b.Func().Define(func(*ir.Builder) {})                                    // want builder: already defined
		m.NewKernel("k2", ir.Param{Type: ir.I32, NoAlias: true})                 // want builder: for pointers
		m.Extern("my.func", ir.Void)                                             // want symbols: cannot hold the name
		m.Extern("k", ir.I32)                                                    // want symbols: already has
		b.Load(ir.NewModule().NewVariable(ir.Variable{Type: ir.I32}))            // want symbols: another module
		m.NewVariable(ir.Variable{Space: addrspace.Shared, Init: ir.Bool(true)}) // want space-access: initial value
		m.NewVariable(ir.Variable{Space: addrspace.Local, Type: ir.I32})         // want space-access: cannot live in local
		m.NewVariable(ir.Variable{Type: ir.I32, Init: ir.Bool(true)})            // want types: initialiser is i1
		m.NewVariable(ir.Variable{Init: o.n})                                    // want dominance: belongs to the body
		b.Func().SetBounds(target.Bounds{Block: target.Dim{X: 64, Y: 64}})       // want launch-bounds: impossible
	},
}

// Each error is reported once, at its own line, and causes no others.
func TestMisuseIsReportedAtItsLine(t *testing.T) {
	var all ir.Diagnostics
	for _, misuse := range misuses {
		m := ir.NewModule()
		table := m.NewVariable(ir.Variable{Type: ir.F32, Space: addrspace.Constant})
		m.NewKernel("k", ir.Param{Type: ir.I32}, ir.Param{Type: ir.F32}, ir.Param{Type: ir.Pointer(ir.F32, addrspace.Global)}, ir.Param{Type: ir.I1}).
			Define(func(b *ir.Builder) { misuse(b, operands{b.Param(0), b.Param(1), b.Param(2), b.Param(3), table}) })
		var found ir.Diagnostics
		if _, err := m.Text(ir.Opaque, 0); !errors.As(err, &found) {
			t.Fatalf("Text returns %v", err)
		}
		all = append(all, found...)
	}
	marked.Check(t, "misuse_test.go", all)
}
