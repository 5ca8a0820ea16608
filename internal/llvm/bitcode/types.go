package bitcode

import (
	"encoding/binary"

	"github.com/llir/llvm/ir/types"

	"github.com/gonvvm/gonvvm/internal/llvm/bitcode/bitstream"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// typeTable numbers types as the speller writes them: a carried float and i16 share a number.
type typeTable struct {
	speller ll.Speller
	known   map[types.Type]*typeEntry
	shapes  map[shape]*typeEntry // all but the named structs
	// list has each type after its parts. Only a named struct may be used before its
	// place, which is how one can point to itself.
	list    []*typeEntry
	serials uint64
}

type typeEntry struct {
	shape
	parts  []*typeEntry
	name   string // of a struct
	serial uint64 // tells entries apart before they have an id
	id     uint64
}

// shape is equal for equal types.
type shape struct {
	code   uint64
	detail uint64 // the width, length or space, or whether it is packed or variadic
	parts  string // their serials
}

func newTypeTable(sp ll.Speller) typeTable {
	return typeTable{speller: sp, known: map[types.Type]*typeEntry{}, shapes: map[shape]*typeEntry{}}
}

func (tt *typeTable) id(t types.Type) uint64 { return tt.entry(t).id }

func (tt *typeTable) entry(t types.Type) *typeEntry {
	if e := tt.known[t]; e != nil {
		return e
	}
	s := tt.outline(t)
	if named, ok := t.(*types.StructType); ok && named.TypeName != "" {
		e := tt.create(s)
		tt.known[t], e.name = e, tt.speller.Struct(named)
		return tt.complete(e, t)
	}
	var buf [16]byte
	serials := buf[:0]
	for _, part := range ll.Parts(t) {
		serials = binary.AppendUvarint(serials, tt.entry(part).serial)
	}
	s.parts = string(serials)
	e := tt.shapes[s]
	if e == nil {
		e = tt.complete(tt.create(s), t)
		tt.shapes[s] = e
	}
	tt.known[t] = e
	return e
}

func (tt *typeTable) create(s shape) *typeEntry {
	tt.serials++
	return &typeEntry{shape: s, serial: tt.serials}
}

// complete gives e the parts of t, and the next id.
func (tt *typeTable) complete(e *typeEntry, t types.Type) *typeEntry {
	for _, part := range ll.Parts(t) {
		e.parts = append(e.parts, tt.entry(part))
	}
	e.id, tt.list = uint64(len(tt.list)), append(tt.list, e)
	return e
}

// outline returns the shape of t without its parts.
func (tt *typeTable) outline(t types.Type) shape {
	switch t := t.(type) {
	case *types.VoidType:
		return shape{code: typeVoid}
	case *types.MetadataType: // a declaration can name it
		return shape{code: typeMetadata}
	case *types.IntType, *ll.BFloatType:
		return shape{code: typeInteger, detail: uint64(ll.Bits(t))}
	case *types.FloatType:
		if tt.speller.Carries(t) {
			return shape{code: typeInteger, detail: uint64(ll.Bits(t))}
		}
		return shape{code: lookUp(floatTypes, t.Kind)}
	case *types.PointerType:
		return shape{code: typePointer, detail: uint64(tt.speller.Space(ll.Space(t)))}
	case *types.VectorType:
		return shape{code: typeVector, detail: t.Len}
	case *types.ArrayType:
		return shape{code: typeArray, detail: t.Len}
	case *types.FuncType:
		return shape{code: typeFunction, detail: truth(t.Variadic)}
	case *types.StructType:
		switch {
		case t.Opaque:
			return shape{code: typeOpaque}
		case t.TypeName != "":
			return shape{code: typeNamedStruct, detail: truth(t.Packed)}
		}
		return shape{code: typeStruct, detail: truth(t.Packed)}
	}
	panic(unexpected(t))
}

var floatTypes = map[types.FloatKind]uint64{types.FloatKindHalf: typeHalf, types.FloatKindFloat: typeFloat, types.FloatKindDouble: typeDouble}

func (tt *typeTable) write(out *bitstream.Writer) {
	out.Enter(typeBlock)
	out.Record(typeCount, uint64(len(tt.list)))
	var operands []uint64
	for _, e := range tt.list {
		if e.name != "" {
			out.Text(typeStructName, nil, e.name)
		}
		switch e.code {
		case typeVoid, typeMetadata, typeHalf, typeFloat, typeDouble:
			out.Record(e.code)
		case typePointer:
			out.Record(e.code, e.parts[0].id, e.detail)
		default:
			operands = append(operands[:0], e.detail)
			for _, part := range e.parts {
				operands = append(operands, part.id)
			}
			out.Record(e.code, operands...)
		}
	}
	out.End()
}
