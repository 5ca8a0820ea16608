package maths

import (
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// The GPU's test is in package maths_test, since its helpers import the simulator. These serve it.

// Kernels returns a module with a kernel k0, k1 and so on for every form of every covered entry.
func Kernels() *ir.Module {
	m, words := ir.NewModule(), ir.Param{Type: ir.Pointer(ir.I64, addrspace.Global)}
	for i, c := range calls() {
		m.NewKernel(fmt.Sprint("k", i), words, words).Define(c.build)
	}
	return m
}

// CompareKernels has run launch each kernel on so many samples, and checks what it returns.
func CompareKernels(t *testing.T, samples int, run func(kernel string, operands []uint64) []uint64) {
	worst := map[string]uint64{}
	for i, c := range calls() {
		operands, class := c.operands(samples), c.tolerance().class
		worst[class] = max(worst[class], c.compare(t, operands, run(fmt.Sprint("k", i), operands)))
	}
	t.Log("most steps of error, where no absolute bound applies:", worst)
}

// Stride is the words of a sample.
const Stride = stride

// build makes a kernel whose every thread does what c's Func does, with a stride of in and out.
func (c call) build(b *ir.Builder) {
	thread := b.Add(b.Mul(b.Intrinsic("sreg.ctaid.x"), b.Intrinsic("sreg.ntid.x")), b.Intrinsic("sreg.tid.x"))
	var used [2]int64
	next := func(param int) ir.Value {
		used[param]++
		return b.GEP(b.Param(param), b.Add(b.Mul(thread, ir.Int(ir.I32, stride)), ir.Int(ir.I32, used[param]-1)))
	}
	read := func(t ir.Type) ir.Value { return b.Bitcast(b.UConvert(b.Load(next(0)), ir.IntType(t.Bits())), t) }
	write := func(x ir.Value) { b.Store(next(1), b.UConvert(b.Bitcast(x, ir.IntType(x.Type().Bits())), ir.I64)) }

	var args, written []ir.Value
	for _, o := range c.entry.Params {
		scalar, lanes := c.shape(o)
		var arg ir.Value
		switch t := scalars[scalar]; {
		case o.Constant:
			next(0)
			arg = ir.Bool(c.constant)
		case lanes == 2:
			arg = b.Compose(ir.Vector(2, t), read(t), read(t))
		case o.Type[0] != 'p':
			arg = read(t)
		case c.is("*norm *normf"):
			arg = b.GEP(b.Alloca(ir.Array(normLength, t)), ir.Int(ir.I32, 0), ir.Int(ir.I32, 0))
			for i := range int64(normLength) {
				b.Store(b.GEP(arg, ir.Int(ir.I32, i)), read(t))
			}
		default:
			arg = b.Alloca(t)
			b.Store(arg, ir.Zero(t))
			if !c.is("nan nanf") {
				written = append(written, arg)
			}
		}
		args = append(args, arg)
	}
	result := b.Intrinsic(c.entry.Name, args...)
	for _, o := range c.entry.Results {
		if _, lanes := c.shape(o); lanes == 2 {
			write(b.Extract(result, 0))
			write(b.Extract(result, 1))
		} else {
			write(result)
		}
	}
	for _, p := range written {
		write(b.Load(p))
	}
}
