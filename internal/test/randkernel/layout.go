package randkernel

import (
	"fmt"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/ir"
)

// This file has the statements that depend on how memory is laid out and where it is.

// scratchWords is the size of a thread's scratch memory in each space.
var scratchWords = map[addrspace.Space]int{addrspace.Generic: 48, addrspace.Shared: 48, addrspace.Global: 176}

// scratch returns the thread's own words in a space. Generic stands for a local variable.
func (g *generator) scratch(space addrspace.Space) ir.Value {
	b, block, words := g.b, g.block, ir.Array(scratchWords[space], ir.I32)
	p, made := block.scratch[space]
	switch {
	case made:
	case space == addrspace.Generic:
		p = b.Alloca(words, ir.Align(cellSize))
	case space == addrspace.Shared:
		p = g.module.NewVariable(ir.Variable{Name: g.Name + "_scratch", Type: ir.Array(g.Block.Count(), words), Space: space, Align: cellSize})
	default:
		p = i32(len(g.Output))
		for range words.Size() / cellSize {
			g.column("scratch memory", ir.I128)
		}
	}
	switch block.scratch[space] = p; space {
	case addrspace.Shared:
		p = b.GEP(p, i32(0), block.thread)
	case addrspace.Global:
		p = b.GEP(g.pointerTo(words, b.GEP(b.Param(1), p)), b.Add(block.first, block.thread))
	}
	return g.pointerTo(ir.I32, p)
}

// overlap copies a large array, vector or struct onto memory that may be part of it.
func (g *generator) overlap() bool {
	b, space := g.b, pick(g, addrspace.Generic, addrspace.Shared, addrspace.Global)
	if g.block == nil || space == addrspace.Generic && g.depth > 0 { // later code could not see the variable
		return false
	}
	p, words, seed := g.maybeGeneric(g.scratch(space)), scratchWords[space], g.value(ir.I32)
	eachWord := func(body func(i, word ir.Value)) {
		b.For(ir.Range{From: i32(0), To: i32(words)}, func(i ir.Value) { b.Unroll(1); body(i, b.GEP(p, i)) })
	}
	eachWord(func(i, word ir.Value) { b.Store(word, b.Mul(b.Add(seed, i), i32(0x3c6ef372+1))) })
	lane := pick(g, ir.I16, ir.I32, ir.I32, ir.I64)
	n := pick(g, 32, 64, 128, 128, 160, 4*(words-8)) / lane.Size()
	t := pick(g, ir.Array(n, lane), ir.Array(n, lane), ir.Vector(1<<log2(min(n, 64)), lane), ir.Struct(ir.Array(n/2, lane), ir.Array(n/2, lane)))
	at := func() ir.Value {
		return g.pointerTo(t, b.GEP(g.pointerTo(lane, p), pick(g, i32(g.IntN(4)), g.masked(3))))
	}
	to, from, align := at(), at(), ir.Align(lane.Size())
	if g.chance(25) {
		b.Intrinsic("memmove", g.pointerTo(ir.I8, to), g.pointerTo(ir.I8, from), i32(t.Size()-g.IntN(4)), ir.Bool(false))
	} else {
		x := b.Load(from, align)
		if g.chance(25) {
			b.Store(b.GEP(p, g.masked(15)), g.operand(ir.I32))
		}
		b.Store(to, x, align)
	}
	sum := b.Var(i32(0))
	eachWord(func(_, word ir.Value) { sum.Set(b.Add(b.Mul(sum.Get(), i32(31)), b.Load(word))) })
	return g.result(fmt.Sprintf("overlapping copy of %v in %v", t, space), sum.Get())
}

// addressTable reads through an address that an initialiser holds: as a pointer or a number, with
// an offset, and among other fields.
func (g *generator) addressTable() bool {
	b, t, space := g.b, pick(g, plainInts...), pick(g, addrspace.Global, addrspace.Constant)
	target := g.module.NewVariable(ir.Variable{Name: g.Name + "_target", Space: space, Init: g.constant(ir.Array(4, t)), Immutable: g.chance(50)})
	pointer := ir.Pointer(t, pick(g, space, addrspace.Generic))
	held := pick(g, pointer, pointer, ir.I64)
	entry := pick(g, ir.Struct(held), ir.Struct(held, ir.I8), ir.Struct(pick(g, plainInts...), held))
	field := slices.Index(entry.Fields(), held)
	table := g.module.NewVariable(ir.Variable{Name: g.Name + "_addresses", Type: ir.Array(2, entry), Space: pick(g, addrspace.Global, addrspace.Constant), Immutable: g.chance(50)})

	// The builder has no constant expressions.
	variable, array := table.LLIR().(*llir.Global), target.LLIR().(*llir.Global)
	whole := variable.ContentType.(*types.ArrayType)
	row := whole.ElemType.(*types.StructType)
	address := func() constant.Constant {
		index, added := g.Int64N(4), held == ir.I64 && g.chance(60)
		first := constant.NewInt(types.I64, index)
		if added {
			first = constant.NewInt(types.I64, 0)
		}
		var c constant.Constant = constant.NewGetElementPtr(array.ContentType, array, constant.NewInt(types.I64, 0), first)
		if pointer.Space() != space {
			c = constant.NewAddrSpaceCast(c, types.NewPointer(array.ContentType.(*types.ArrayType).ElemType))
		}
		if held == ir.I64 {
			c = constant.NewPtrToInt(c, types.I64)
		}
		if added {
			c = constant.NewAdd(c, constant.NewInt(types.I64, index*int64(t.Size())))
		}
		return c
	}
	rows := make([]constant.Constant, 2)
	for i := range rows {
		fields := make([]constant.Constant, entry.Len())
		for j := range fields {
			if j == field {
				fields[j] = address()
			} else {
				fields[j] = constant.NewInt(row.Fields[j].(*types.IntType), g.Int64N(100))
			}
		}
		rows[i] = constant.NewStruct(row, fields...)
	}
	variable.Init = constant.NewArray(whole, rows...)
	return g.result("load through a table of "+entry.String(), b.Load(b.Bitcast(b.Load(b.GEP(table, i32(0), g.masked(1), i32(field))), pointer)))
}

// byValue passes a struct with gaps byval. The callee reads any bytes of its copy, and may write them.
func (g *generator) byValue() bool {
	if g.recursive {
		return false
	}
	b, word := g.b, pick(g, plainInts...)
	t := pick(g, ir.Struct(ir.I8, ir.I64), ir.Struct(ir.I64, ir.I16), ir.Struct(ir.I8, ir.I16, ir.I8, ir.F64), ir.Array(2, ir.Struct(ir.F32, ir.I8)), ir.Struct(ir.I1, ir.Vector(2, ir.F32)))
	part := func(b *ir.Builder, p, i ir.Value) ir.Value {
		return b.GEP(b.Bitcast(p, ir.Pointer(word, addrspace.Generic)), i)
	}
	parts := t.Size() / word.Size()
	f := g.module.NewFunc(g.Name+"_byval", word, ir.Param{Type: ir.Pointer(t, addrspace.Generic)}, ir.Param{Type: ir.I32})
	f.Define(func(b *ir.Builder) {
		at := func() ir.Value { return part(b, b.Param(0), pick(g, b.Param(1), i32(g.IntN(parts)))) }
		if g.chance(50) {
			b.Store(at(), g.constant(word))
		}
		b.Return(b.Add(b.Load(at()), b.Mul(b.Load(at()), ir.Int(word, 3))))
	})
	f.SetInline(g.chance(20))
	p := b.Alloca(t, ir.Align(8))
	b.Store(g.pointerTo(wholeCell, p), g.input(wholeCell), ir.Align(8))
	result := b.Call(f, p, g.masked(parts-1))

	// The builder has no byval.
	param, call := f.LLIR().Params[0], result.LLIR().(*llir.InstCall)
	attributes := []llir.ParamAttribute{llir.Byval{Typ: param.Typ.(*types.PointerType).ElemType}, llir.Align(8)}
	param.Attrs, call.Args[0] = append(param.Attrs, attributes...), llir.NewArg(call.Args[0], attributes...)
	g.result("the original of byval "+t.String(), b.Load(part(b, p, g.masked(parts-1))))
	return g.result("byval "+t.String(), result)
}

// chosenSpace has a switch pick among variables of any space, and loads from the one that it picks.
func (g *generator) chosenSpace() bool {
	b, t := g.b, pick(g, plainInts...)
	allShared := g.block != nil && g.together && g.chance(30)
	variable := func() ir.Value {
		space := pick(g, addrspace.Constant, addrspace.Global, addrspace.Generic)
		switch {
		case allShared:
			return g.smallShared(t, g.value(t))
		case space == addrspace.Generic:
			return g.pointerTo(t, g.writable().address())
		}
		return g.module.NewVariable(ir.Variable{Name: g.Name + "_choice", Space: space, Init: g.constant(t), Immutable: g.chance(50)})
	}
	generic := !allShared || g.chance(50)
	choices := make([]ir.Value, 3+g.IntN(3))
	for i := range choices {
		if choices[i] = variable(); generic {
			choices[i] = b.SpaceCast(choices[i], addrspace.Generic)
		}
	}
	p := b.Var(choices[0])
	var cases []ir.Case
	for i, choice := range choices[1:] {
		cases = append(cases, ir.Case{Values: []int64{int64(i)}, Body: func() { p.Set(choice) }})
	}
	b.Switch(g.masked(7), cases, nil)
	x := b.Load(p.Get())
	if allShared {
		b.Intrinsic("barrier0") // a loop may write the variables again
	}
	return g.result("load from a chosen variable", x)
}

// smallShared returns a new shared variable of one number, which the first thread has set to x.
func (g *generator) smallShared(t ir.Type, x ir.Value) ir.Value {
	b, p := g.b, g.module.NewVariable(ir.Variable{Name: g.Name + "_small", Type: t, Space: addrspace.Shared})
	b.If(b.Compare(ir.Eq, g.block.thread, i32(0)), func() { b.Store(p, x) })
	b.Intrinsic("barrier0")
	return p
}

// smallVariable works atomically on a variable that is narrower than a word, between plain accesses.
func (g *generator) smallVariable() bool {
	if g.block == nil {
		return false
	}
	b, t := g.b, pick(g, ir.I8, ir.I16)
	op := pick(g, commutingOps...)
	if g.together && g.chance(50) {
		p, neighbour := g.smallShared(t, g.value(t)), g.smallShared(ir.I8, g.value(ir.I8))
		b.Atomic(op, g.maybeGeneric(p), g.value(t), g.ordering())
		b.Intrinsic("barrier0")
		g.result("neighbour of a small variable", b.Load(neighbour))
		g.result(fmt.Sprint("small variable after atomic ", op), b.Load(p))
		b.Intrinsic("barrier0")
		return true
	}
	all := g.module.NewVariable(ir.Variable{Name: g.Name + "_narrow", Type: ir.Array(g.Block.Count(), t), Space: addrspace.Shared})
	p := g.maybeGeneric(b.GEP(all, i32(0), g.block.thread))
	b.Store(p, g.operand(t))
	g.result(fmt.Sprint("atomic ", op, " on an own element"), b.Atomic(op, p, g.operand(t), g.ordering()))
	return g.result("own element", b.Load(p))
}
