// Package kernels builds the example's kernels. On a GPU the command runs what the
// generator compiled them to; it imports them only for the simulator.
package kernels

import (
	"github.com/gonvvm/gonvvm/gen"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Options are shared by the generator and the test that its output is fresh.
// MaxPTX keeps the result loadable by every driver since CUDA 12.0.
var Options = gen.Options{Package: "main", Compile: nvptx.Options{MaxPTX: 80}}

// Particle is held in a buffer.
type Particle struct {
	kernel.Struct
	Kind     kernel.I32
	Position kernel.Vec2[kernel.F32] // aligned to 8 bytes, which [2]float32 is not
	Velocity kernel.Vec2[kernel.F32]
}

// Step is passed by value.
type Step struct {
	Kind kernel.I32 // of the particles that move
	Time kernel.F32
}

type saxpyArgs struct {
	N kernel.I64
	A kernel.F32
	X kernel.In[kernel.F32] `gonvvm:"noalias"`
	Y kernel.Global[kernel.F32]
}

type advanceArgs struct {
	N         kernel.I64
	Step      Step
	Particles kernel.Global[Particle]
}

// Module returns two kernels and two variables.
func Module() *ir.Module {
	m := ir.NewModule()
	wind := kernel.NewConstant[kernel.F32](m, "wind", []float32{0, 0})
	moved := kernel.NewGlobal[kernel.U32](m, "moved", []uint32{0})

	kernel.Define(m, "saxpy", func(k *kernel.Builder, p saxpyArgs) {
		for i := range k.GridStride(p.N) {
			p.Y.Store(i, p.A.Mul(p.X.Load(i)).Add(p.Y.Load(i)))
		}
	})
	kernel.Define(m, "advance", func(k *kernel.Builder, p advanceArgs) {
		windX, windY := wind.Ptr(k).Load(k.I32(0)), wind.Ptr(k).Load(k.I32(1))
		for i := range k.GridStride(p.N) {
			q := p.Particles.Load(i)
			k.If(q.Kind.Eq(p.Step.Kind), func() {
				q.Position.X = q.Position.X.Add(q.Velocity.X.Add(windX).Mul(p.Step.Time))
				q.Position.Y = q.Position.Y.Add(q.Velocity.Y.Add(windY).Mul(p.Step.Time))
				p.Particles.Store(i, q)
				moved.Ptr(k).AtomicAdd(k.I32(0), k.U32(1))
			})
		}
	})
	return m
}
