// Package kernel builds GPU kernels from Go code, with element types and address spaces that the Go compiler
// checks. Use it when a kernel's code depends on choices made at run time, or needs operations such as [WGMMA].
// For an ordinary kernel, the plain Go that package kernel/gosrc compiles is simpler.
//
// Start with [Define]. It takes a function of a [Builder] and of a struct with the kernel's parameters:
//
//	type Args struct {
//		N kernel.I32
//		X kernel.Global[kernel.F32]
//	}
//
//	m := ir.NewModule()
//	kernel.Define(m, "double", func(k *kernel.Builder, p Args) {
//		for i := range k.GridStride(p.N) {
//			p.X.Store(i, p.X.Load(i).Mul(k.F32(2)))
//		}
//	})
//
// That function runs once, on the host, and each call in it adds code to the kernel. So Go's own if and for
// choose and unroll code at that time, while [Builder.If], [Builder.GridStride] and [Range] decide and loop
// on the device. Likewise a Go variable only names a value. For one that changes on the device, use a [Var].
//
// A mistake that the Go compiler cannot catch is recorded in the module with its line, and is returned when
// the module is printed or compiled. Package device runs the finished module.
package kernel

import (
	"reflect"
	"slices"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Builder adds code to one kernel or device function.
type Builder struct{ b *ir.Builder }

// On returns the typed face of a dynamic builder.
func On(b *ir.Builder) *Builder {
	friend.Watch(b)
	return &Builder{b}
}

// IR returns the dynamic builder, for what this package has no typed form of.
// [ToIR] and [FromIR] carry values across.
func (k *Builder) IR() *ir.Builder {
	if k == nil {
		return nil // reported where it is used
	}
	return k.b
}

// Define adds a kernel to m, and calls body to build it.
//
// P is a struct with one exported field for each parameter. A field is a value of
// this package, or a struct or array of them, which is passed by value. A pointer
// field can make promises in a tag such as `gonvvm:"noalias,align=16"`:
//
//   - noalias: if the kernel writes the memory, only through this parameter.
//     On an [In] it enables the read-only cache. The launcher checks it.
//   - align=N: the address is a multiple of N bytes.
//
// The name is made legal; the result's Name method tells it. No other kernel of m may be given the same.
func Define[P any](m *ir.Module, name string, body func(k *Builder, p P)) *ir.Func {
	params, ok := paramsOf(m, reflect.TypeFor[P](), true)
	friend.Reserve(m, friend.Kernel, name)
	f := m.NewKernel(name, params.list...)
	params.noteGoTypes(f)
	if body == nil {
		f.Define(nil)
		return f
	}
	f.Define(func(b *ir.Builder) {
		if ok {
			body(On(b), receive[P](b, params))
		}
	})
	return f
}

// Dim is the extent of a block or a cluster. A zero axis counts as 1.
type Dim = target.Dim

// Bounds are a kernel's promises about how it is launched.
type Bounds = target.Bounds

// SetBounds states how the kernel will be launched. The launcher holds it to that.
func (k *Builder) SetBounds(bounds Bounds) { k.IR().Func().SetBounds(bounds) }

func fail(b *ir.Builder, message, hint string) ir.Value { return b.Module().Fail(message, hint) }

// i32 is an operand that Go knows. One out of range is reported where it is used.
func i32(n int) ir.Value { return ir.Int(ir.I32, int64(n)) }

func (k *Builder) intrinsic(name string, args ...ir.Value) val {
	return val{k.IR(), k.IR().Intrinsic(name, args...)}
}

// Intrinsic calls any entry of package intrinsics by name, such as "__nv_erfcxf" or
// "nanosleep", with its operands checked. R is [Void] if there is no result, and a
// struct with a field for each if there are several.
func Intrinsic[R Value](k *Builder, name string, args ...Value) (result R) {
	v := k.IR().Intrinsic(name, encodeAll(k.IR(), args)...)
	switch {
	case isVoid[R]():
		return result
	case v.Type().Kind() == ir.StructKind && slices.Equal(v.Type().Fields(), TypeOf[R]().Fields()):
		return decode[R](val{k.IR(), v})
	}
	return FromIR[R](k, v)
}
