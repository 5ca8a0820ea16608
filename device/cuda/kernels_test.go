package cuda_test

import (
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func pointer(elem ir.Type) ir.Type { return ir.Pointer(elem, addrspace.Global) }

func params(types ...ir.Type) []ir.Param {
	list := make([]ir.Param, len(types))
	for i, t := range types {
		list[i].Type = t
	}
	return list
}

func i32(x int64) ir.Value { return ir.Int(ir.I32, x) }

func globalIndex(b *ir.Builder) ir.Value {
	return b.Add(b.Mul(b.Intrinsic("sreg.ctaid.x"), b.Intrinsic("sreg.ntid.x")), b.Intrinsic("sreg.tid.x"))
}

// The parameters of the kernel "echo", between an i8 and the pointer that it writes them to.
var (
	record = ir.Struct(ir.I8, ir.F64, ir.Array(3, ir.I16), ir.Vector(4, ir.F32))
	echoed = []ir.Type{ir.I1, ir.I16, ir.F16, ir.I64, ir.F32, ir.Vector(2, ir.F64), record}
)

const (
	staticWords   = 256 // of the kernel "reverse"
	hungryNumbers = 120 // that the kernel "hungry" keeps in registers
)

// kernels returns the module that the tests run.
func kernels() *ir.Module {
	m := ir.NewModule()
	m.NewKernel("saxpy", params(ir.I32, ir.F32, pointer(ir.F32), pointer(ir.F32))...).Define(func(b *ir.Builder) {
		i := globalIndex(b)
		b.If(b.Compare(ir.Lt, i, b.Param(0)), func() {
			y := b.GEP(b.Param(3), i)
			b.Store(y, b.Add(b.Mul(b.Param(1), b.Load(b.GEP(b.Param(2), i))), b.Load(y)))
		})
	})
	m.NewKernel("poke", params(pointer(ir.I8), ir.I64, ir.I8)...).Define(func(b *ir.Builder) {
		b.Store(b.GEP(b.Param(0), b.Param(1)), b.Param(2))
	})
	m.NewKernel("slow", params(pointer(ir.F32), ir.I32)...).Define(func(b *ir.Builder) {
		b.For(ir.Range{From: i32(0), To: b.Param(1)}, func(ir.Value) {
			b.Store(b.Param(0), b.Add(b.Load(b.Param(0), ir.Volatile), ir.Float(ir.F32, 1)), ir.Volatile)
		})
	})
	m.NewKernel("scale", params(ir.Struct(ir.I8, pointer(ir.F32), ir.F32))...).Define(func(b *ir.Builder) {
		p := b.GEP(b.Extract(b.Param(0), 1), b.Extract(b.Param(0), 0))
		b.Store(p, b.Mul(b.Load(p), b.Extract(b.Param(0), 2)))
	})
	m.NewKernel("nothing").Define(func(*ir.Builder) {})
	defineEcho(m)
	defineLookup(m)
	defineReverse(m)
	defineHungry(m)
	return m
}

func defineEcho(m *ir.Module) {
	types := append(append([]ir.Type{ir.I8}, echoed...), pointer(ir.Struct(echoed...)))
	m.NewKernel("echo", params(types...)...).Define(func(b *ir.Builder) {
		for i := range echoed {
			b.Store(b.GEP(b.Param(len(types)-1), b.Param(0), i32(int64(i))), b.Param(i+1))
		}
	})
}

// defineLookup adds a kernel that adds coef[thread] to total.
func defineLookup(m *ir.Module) {
	coef := m.NewVariable(ir.Variable{Name: "coef", Type: ir.Array(4, ir.I32), Space: addrspace.Constant})
	total := m.NewVariable(ir.Variable{Name: "total", Init: i32(1000), Space: addrspace.Global})
	m.NewKernel("lookup").Define(func(b *ir.Builder) {
		b.Atomic(ir.AtomicAdd, total, b.Load(b.GEP(coef, i32(0), globalIndex(b))))
	})
}

// defineReverse adds a kernel for one block of staticWords threads, which reverses n
// words in dynamic shared memory and takes its stride from static shared memory.
func defineReverse(m *ir.Module) {
	dynamic := m.DynamicShared(ir.I32)
	static := m.NewVariable(ir.Variable{Name: "strides", Type: ir.Array(staticWords, ir.I32), Space: addrspace.Shared})
	m.NewKernel("reverse", params(pointer(ir.I32), ir.I32)...).Define(func(b *ir.Builder) {
		data, n, t := b.Param(0), b.Param(1), b.Intrinsic("sreg.tid.x")
		b.Store(b.GEP(static, i32(0), t), b.Intrinsic("sreg.ntid.x"))
		b.Intrinsic("barrier0")
		each := ir.Range{From: t, To: n, Step: b.Load(b.GEP(static, i32(0), b.Xor(t, i32(1))))}
		b.For(each, func(i ir.Value) { b.Store(b.GEP(dynamic, i32(0), i), b.Load(b.GEP(data, i))) })
		b.Intrinsic("barrier0")
		b.For(each, func(i ir.Value) { b.Store(b.GEP(data, i), b.Load(b.GEP(dynamic, i32(0), b.Sub(b.Sub(n, i32(1)), i)))) })
	})
}

// defineHungry adds a kernel whose volatile accesses keep many numbers alive at once.
func defineHungry(m *ir.Module) {
	m.NewKernel("hungry", params(pointer(ir.F32))...).Define(func(b *ir.Builder) {
		var held [hungryNumbers]ir.Value
		for i := range held {
			held[i] = b.Load(b.GEP(b.Param(0), i32(int64(i))), ir.Volatile)
		}
		for i := range held {
			b.Store(b.GEP(b.Param(0), i32(int64(i))), held[len(held)-1-i], ir.Volatile)
		}
	})
}

// clusterKernel returns a module whose kernel "rank" writes each block's rank in its cluster.
func clusterKernel(blocks int) *ir.Module {
	m := ir.NewModule()
	f := m.NewKernel("rank", params(pointer(ir.I32))...)
	f.SetBounds(target.Bounds{Cluster: device.Dim{X: blocks}})
	f.Define(func(b *ir.Builder) {
		b.Store(b.GEP(b.Param(0), b.Intrinsic("sreg.ctaid.x")), b.Intrinsic("sreg.cluster.ctarank"))
	})
	return m
}

// This keeps the kernels in order on machines that cannot run them.
func TestKernelsAreWellFormed(t *testing.T) {
	for _, m := range []*ir.Module{kernels(), clusterKernel(2), earlyKernels()} {
		_, err := m.Text(ir.NVVM7, target.SM90)
		must.Succeed(t, err)
	}
}

func open(t testing.TB) *device.Device {
	t.Helper()
	dev, err := cuda.Open(0)
	if errors.Is(err, device.ErrNoDevice) {
		testenv.SkipNoGPU(t, err)
	}
	must.Succeed(t, err)
	t.Cleanup(func() { must.Succeed(t, dev.Close()) })
	return dev
}

func compile(t testing.TB, dev *device.Device, m *ir.Module) *device.Module {
	t.Helper()
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{})
	if errors.Is(err, nvptx.ErrNoBackend) {
		testenv.Missing(t, "a back end")
	}
	must.Succeed(t, err)
	return mod
}

func openKernel(t testing.TB, name string) (*device.Device, *device.Kernel) {
	t.Helper()
	dev := open(t)
	k, err := compile(t, dev, kernels()).Kernel(name)
	must.Succeed(t, err)
	return dev, k
}

func shape(blocks, threads int) device.Config {
	return device.Config{Grid: device.Dim{X: blocks}, Block: device.Dim{X: threads}}
}

func wantError(t *testing.T, err, kind error, texts ...string) {
	t.Helper()
	if !errors.Is(err, kind) {
		t.Errorf("got the error: %v\nwant %q", err, kind)
		return
	}
	t.Log(err)
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("the error lacks %q", text)
		}
	}
}
