package main

import (
	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The kernel runs on any number of blocks of this size.
const (
	kernelName = "fused"
	blockSize  = 256
)

// program is a compiled source. Its kernel takes the number of elements, then each
// input, then a pointer for each output. That of a sum points to one zero.
type program struct {
	module     *ir.Module
	inputs     []input
	statements []*statement
}

// compile turns source into a module of one kernel. Its errors are [ir.Diagnostics].
func compile(file, source string, inputs []input) (*program, error) {
	m := ir.NewModule()
	// From here on, no position is a line of this compiler.
	m.SetPos(ir.Pos{File: file})
	p := &program{m, inputs, check(m, inputs, parse(m, file, source))}
	kernel := m.NewKernel(kernelName, p.params()...)
	kernel.SetBounds(target.Bounds{Block: target.Dim{X: blockSize}})
	kernel.Define(p.fuse) // also after an error, to find those of the other statements
	return p, m.Err()
}

// outputs returns the statements whose results the host receives.
func (p *program) outputs() []*statement {
	var list []*statement
	for _, s := range p.statements {
		if s.role != temporary {
			list = append(list, s)
		}
	}
	return list
}

func (p *program) params() []ir.Param {
	params := []ir.Param{{Name: "n", Type: ir.I64}} // an input called n gets another name in the IR
	for _, in := range p.inputs {
		param := ir.Param{Name: in.name, Type: in.typ.inMemory()}
		if !in.scalar {
			param.Type, param.NoAlias, param.ReadOnly = ir.Pointer(param.Type, addrspace.Global), true, true
		}
		params = append(params, param)
	}
	for _, s := range p.outputs() {
		params = append(params, ir.Param{Name: s.name.text, Type: ir.Pointer(s.value.typ.inMemory(), addrspace.Global), NoAlias: true})
	}
	return params
}

// fuse builds one loop over the elements that holds every statement, and after it
// the reduction of each sum.
func (p *program) fuse(b *ir.Builder) {
	pointers, sums := map[*statement]ir.Value{}, map[*statement]*ir.Var{}
	for i, s := range p.outputs() {
		pointers[s] = b.Param(1 + len(p.inputs) + i)
		if s.role == total {
			sums[s] = b.Var(ir.Zero(s.value.typ.inRegister()))
		}
	}

	b.For(gridStride(b, b.Param(0)), func(i ir.Value) {
		e := emitter{b, map[string]ir.Value{}}
		for j, in := range p.inputs {
			e.values[in.name] = read(b, in, b.Param(1+j), i)
		}
		for _, s := range p.statements {
			previous := b.Module().SetPos(s.name.pos)
			x := e.expr(s.value)
			e.values[s.name.text] = x
			switch s.role {
			case array:
				b.Store(b.GEP(pointers[s], i), b.Convert(x, s.value.typ.inMemory()))
			case total:
				sums[s].Set(b.Add(sums[s].Get(), x))
			}
			b.Module().SetPos(previous)
		}
	})

	for _, s := range p.outputs() { // not over the map: the same source must give the same module
		if s.role == total {
			b.Module().SetPos(s.name.pos)
			addToTotal(b, pointers[s], sums[s].Get())
		}
	}
}

// gridStride returns this thread's share of the numbers below n.
func gridStride(b *ir.Builder, n ir.Value) ir.Range {
	register := func(name string) ir.Value { return b.UConvert(b.Intrinsic("sreg."+name), ir.I64) }
	size := ir.Int(ir.I64, blockSize)
	return ir.Range{
		From:   b.Add(b.Mul(register("ctaid.x"), size), register("tid.x")).Named("first"),
		To:     n,
		Step:   b.Mul(register("nctaid.x"), size).Named("stride"),
		NoWrap: true, // no array is nearly 2^63 long
	}
}

// read returns element i of an input. The optimiser drops the reads that nothing uses.
func read(b *ir.Builder, in input, param, i ir.Value) ir.Value {
	x := param
	if !in.scalar {
		x = b.Load(b.GEP(param, i)).Named(in.name + ".i")
	}
	if in.typ == boolean {
		x = b.Compare(ir.Ne, x, ir.Zero(x.Type()))
	}
	return x
}
