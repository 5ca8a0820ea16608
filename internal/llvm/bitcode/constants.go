package bitcode

import (
	"encoding/binary"
	"math"
	"math/big"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/llvm/bitcode/bitstream"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// constantPool numbers the constants of the module or of one function, each after
// those that it is made of. Inline assembly counts as a constant.
type constantPool struct {
	*writer
	first   uint64 // the number of list[0]
	list    []typedRecord
	scalars map[scalar]uint64
	others  map[string]uint64 // by their type and record
	key     []byte
}

type typedRecord struct {
	typ uint64
	record
}

// scalar is a constant whose record has one operand.
type scalar struct{ typ, operand uint64 }

func newConstantPool(w *writer, first uint64) *constantPool {
	return &constantPool{writer: w, first: first, scalars: map[scalar]uint64{}, others: map[string]uint64{}}
}

// next returns the number that follows the constants.
func (p *constantPool) next() uint64 { return p.first + uint64(len(p.list)) }

// id returns the number of a symbol or constant, which it adds if it is new.
func (p *constantPool) id(c value.Value) uint64 {
	c = p.Speller.Through(c)
	switch c.(type) {
	case *llir.Global, *llir.Func:
		return lookUp(p.symbols, c)
	}
	typ := p.types.id(ll.TypeOf(c))
	if code, operand := p.encodeScalar(c); code != 0 {
		id, ok := p.scalars[scalar{typ, operand}]
		if !ok {
			id = p.add(typ, record{code: code, operands: []uint64{operand}})
			p.scalars[scalar{typ, operand}] = id
		}
		return id
	}
	r := p.encode(c)
	p.key = r.appendKey(binary.AppendUvarint(p.key[:0], typ))
	id, ok := p.others[string(p.key)]
	if !ok {
		id = p.add(typ, r)
		p.others[string(p.key)] = id
	}
	return id
}

func (p *constantPool) add(typ uint64, r record) uint64 {
	p.list = append(p.list, typedRecord{typ, r})
	return p.next() - 1
}

// encodeScalar returns the record of a number of up to 64 bits, and else zeros.
func (p *constantPool) encodeScalar(c value.Value) (code, operand uint64) {
	bits, ok := scalarBits(c)
	if !ok {
		return 0, 0
	}
	t := ll.TypeOf(c)
	if types.IsFloat(t) && !p.types.speller.Carries(t) {
		return constantFloat, bits
	}
	unused := 64 - ll.Bits(t)
	return constantInteger, signed(int64(bits) << unused >> unused)
}

// scalarBits returns the bits of a number of up to 64 bits, extended with zeros.
func scalarBits(c value.Value) (bits uint64, ok bool) {
	switch c := c.(type) {
	case *constant.Int:
		if c.Typ.BitSize <= 64 {
			x, _ := ll.IntValue(c)
			return uint64(x) & (math.MaxUint64 >> (64 - c.Typ.BitSize)), true
		}
	case *constant.Float, *ll.RawFloat:
		return ll.FloatBits(c)
	}
	return 0, false
}

func (p *constantPool) encode(c value.Value) record {
	switch c := c.(type) {
	case *constant.Null, *constant.ZeroInitializer:
		return record{code: constantNull}
	case *constant.Undef:
		return record{code: constantUndef}
	case *constant.Poison:
		return record{code: constantPoison}
	case *constant.Int:
		return wideInteger(c)
	case *constant.CharArray:
		if len(c.X) == 0 {
			return record{code: constantNull}
		}
		return record{code: constantString, text: string(c.X)}
	case *llir.InlineAsm:
		operands := append(make([]uint64, 0, len(c.Asm)+3), truth(c.SideEffect), uint64(len(c.Asm)))
		return record{constantAsm, append(appendBytes(operands, c.Asm), uint64(len(c.Constraint))), c.Constraint}
	}
	if elems, ok := ll.Elements(c); ok {
		return p.aggregate(ll.TypeOf(c), elems)
	}
	return p.expression(c)
}

// wideInteger lists words of 64 bits, from the lowest.
func wideInteger(c *constant.Int) record {
	r, width := record{code: constantWideInteger}, uint(c.Typ.BitSize)
	x := new(big.Int).Mod(c.X, new(big.Int).Lsh(big.NewInt(1), width))
	bytes := x.FillBytes(make([]byte, (width+63)/64*8))
	for end := len(bytes); end > 0; end -= 8 {
		r.operands = append(r.operands, signed(int64(binary.BigEndian.Uint64(bytes[end-8:]))))
	}
	return r
}

func (p *constantPool) aggregate(t types.Type, elems []constant.Constant) record {
	if len(elems) == 0 {
		return record{code: constantNull}
	}
	operands := make([]uint64, len(elems))
	if !types.IsStruct(t) && fillWithBits(operands, elems) {
		return record{code: constantData, operands: operands}
	}
	for i, e := range elems {
		operands[i] = p.id(e)
	}
	return record{code: constantAggregate, operands: operands}
}

// fillWithBits reports whether elems are plain numbers of a width that LLVM packs.
func fillWithBits(operands []uint64, elems []constant.Constant) (ok bool) {
	if width := ll.Bits(ll.TypeOf(elems[0])); width < 8 || width&(width-1) != 0 {
		return false
	}
	for i, e := range elems {
		if operands[i], ok = scalarBits(e); !ok {
			break
		}
	}
	return ok
}

func (p *constantPool) expression(c value.Value) record {
	inst := ll.AsInstruction(c)
	if cast, ok := ll.AsCast(inst); ok {
		return record{code: constantCast, operands: p.appendTyped([]uint64{castOps[cast.Op]}, *cast.From)}
	}
	if b, ok := ll.AsBinary(inst); ok {
		return record{code: constantBinary, operands: []uint64{binaryOps[b.Op], p.id(*b.X), p.id(*b.Y)}}
	}
	gep, ok := inst.(*llir.InstGetElementPtr)
	if !ok {
		panic(unexpected(c))
	}
	r := record{code: constantGEP, operands: p.appendTyped([]uint64{p.types.id(gep.ElemType)}, gep.Src)}
	if gep.InBounds {
		r.code = constantInBoundsGEP
	}
	for _, index := range gep.Indices {
		r.operands = p.appendTyped(r.operands, index)
	}
	return r
}

func (p *constantPool) appendTyped(operands []uint64, c value.Value) []uint64 {
	return append(operands, p.types.id(ll.TypeOf(c)), p.id(c))
}

func (p *constantPool) write(out *bitstream.Writer) {
	if len(p.list) == 0 {
		return
	}
	out.Enter(constantBlock)
	for i, c := range p.list {
		if i == 0 || c.typ != p.list[i-1].typ {
			out.Record(constantSetType, c.typ)
		}
		c.write(out)
	}
	out.End()
}
