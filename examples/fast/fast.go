// Package fast holds kernels that keep up with NVIDIA's libraries, written with package
// kernel alone. docs/performance.md has the figures.
//
// Each is a struct of the choices that shape its code. Define adds the kernel to a
// module, and Launch queues it in the default stream:
//
//	m := ir.NewModule()
//	fast.DefaultSaxpy.Define(m)
//	mod, err := dev.Compile(ctx, m, nvptx.Options{})
//	...
//	err = fast.DefaultSaxpy.Launch(mod, 2, x, y)
//
// The best choices for a matrix product depend on its shape, so [TuneSgemm]
// finds them. Matrices are dense and row-major. Buffers start at a multiple
// of 16 bytes, as every allocation does; a view that does not is refused.
package fast

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
)

type (
	f32 = kernel.F32
	i32 = kernel.I32
	i64 = kernel.I64
)

const warpSize = 32

// nameOf names a kernel after all its choices. So variants can share a module, and
// a Launch cannot meet the code of another.
func nameOf[V comparable](variant V) string {
	numbers := strings.NewReplacer("{", "", "}", "", " ", "_").Replace(fmt.Sprint(variant))
	return strings.ToLower(reflect.TypeFor[V]().Name()) + "_" + numbers
}

// define adds the variant's kernel to m, or else the reason why it cannot be built.
func define[V comparable, P any](m *ir.Module, variant V, invalid error, body func(*kernel.Builder, P)) {
	if invalid != nil {
		m.Fail(fmt.Sprintf("%T%+[1]v cannot be built: %v", variant, invalid), "choose other values for its fields")
		return
	}
	kernel.Define(m, nameOf(variant), body)
}

// launch queues the variant's kernel. config is called only if the module has that, and
// so only for a valid variant.
func launch[V comparable](mod *device.Module, variant V, config func() device.Config, args ...any) error {
	k, err := mod.Kernel(nameOf(variant))
	if err != nil {
		return err
	}
	return k.Launch(config(), args...)
}

// line is the shape of a launch along x alone. With no work, there is one idle block.
func line(blocks, threads int) device.Config {
	return device.Config{Grid: device.Dim{X: max(blocks, 1)}, Block: device.Dim{X: threads}}
}

func need(ok bool, what string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("it needs %s", what)
}

func needWarps(threads int) error {
	return need(threads > 0 && threads <= 1024 && threads%warpSize == 0, "a multiple of 32 threads, up to 1,024")
}

func needLength(name string, got, want int) error {
	if got != want {
		return fmt.Errorf("%w: %s has %d elements, not %d", device.ErrArgument, name, got, want)
	}
	return nil
}

// nothingToDo stands for a launch on empty buffers. A view that was out of range is empty too,
// and clearing it gives its error.
func nothingToDo(y, x *device.Buffer[float32]) error { return cmp.Or(y.Clear(), x.Clear()) }

func within(x, lo, hi int) bool { return lo <= x && x <= hi }

func ceilDiv(x, y int) int { return (x + y - 1) / y }

// constants returns a short way to write a host's int as a constant on the device.
func constants[V kernel.Number[V]](k *kernel.Builder) func(int) V {
	return func(n int) V { return kernel.Const[V](k, n) }
}

func unpack(v kernel.Vec4[f32]) []f32 { return []f32{v.X, v.Y, v.Z, v.W} }

func pack(v []f32) kernel.Vec4[f32] { return kernel.Vec4[f32]{X: v[0], Y: v[1], Z: v[2], W: v[3]} }

// choose runs one of two bodies on the device, and returns the values that it gave.
func choose(k *kernel.Builder, cond kernel.Bool, n int, then, otherwise func() []f32) []f32 {
	vars, values := make([]*kernel.Var[f32], n), make([]f32, n)
	for i := range vars {
		vars[i] = kernel.NewVar(k, k.F32(0))
	}
	keep := func(body func() []f32) func() {
		return func() {
			for i, x := range body() {
				vars[i].Set(x)
			}
		}
	}
	k.IfElse(cond, keep(then), keep(otherwise))
	for i := range vars {
		values[i] = vars[i].Get()
	}
	return values
}

// loadOr returns element i where ok holds. Elsewhere it reads nothing, and returns other.
func loadOr(k *kernel.Builder, ok kernel.Bool, p kernel.In[f32], i kernel.Index, other f32) f32 {
	x := kernel.NewVar(k, other)
	k.If(ok, func() { x.Set(p.Load(i)) })
	return x.Get()
}

// fold combines values in pairs, which keeps the chain of dependent steps short.
func fold(values []f32, op func(x, y f32) f32) f32 {
	if half := len(values) / 2; half > 0 {
		return op(fold(values[:half], op), fold(values[half:], op))
	}
	return values[0]
}
