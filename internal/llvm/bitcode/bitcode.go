// Package bitcode writes a lowered module as bitcode, in the format of LLVM 7.
//
// It says exactly what package printer says of the same module, in the same order. The
// lowering must have typed pointers. If it is for newer back ends alone, it can hold
// fneg, freeze, poison and atomicrmw fadd, which get the codes of later versions.
//
// Tables of types and attributes precede the code in a file, but are filled while the
// code is written. So the end of the module is written first.
package bitcode

import (
	"encoding/binary"
	"fmt"
	"slices"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/addrspace"
	"github.com/gonvvm/gonvvm/internal/llvm/bitcode/bitstream"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

const (
	magic = "BC\xC0\xDE"
	// Back ends only quote the producer in their errors. The epoch is what they check.
	producer, epoch = "LLVM7.0.1", 0
	// In this version operands count back from their user, and symbols are named in a string table.
	version = 2
)

type writer struct {
	*ll.Lowered
	types      typeTable
	attributes attributeTable
	metadata   metadataTable
	// Values are numbered in one sequence: variables, functions, the constants of the
	// module, and then those of the function that is being written.
	symbols   map[value.Value]uint64
	constants *constantPool

	records  []record // of the module's own block
	sections []string
	names    []byte // the string table
}

// record is one that waits for its turn in the stream.
type record struct {
	code     uint64
	operands []uint64
	text     string // further operands, one for each byte
}

func (r record) write(out *bitstream.Writer) { out.Text(r.code, r.operands, r.text) }

// appendKey appends bytes that are equal for equal records of a kind.
func (r record) appendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, r.code)
	for _, x := range r.operands {
		key = binary.AppendUvarint(key, x)
	}
	return append(key, r.text...)
}

// Encode returns the bitcode of m.
func Encode(m *ll.Lowered) []byte {
	if m.Speller.Opaque {
		panic(unexpected(m.Speller))
	}
	w := &writer{Lowered: m, types: newTypeTable(m.Speller), symbols: make(map[value.Value]uint64, len(m.Globals)+len(m.Funcs))}
	var defined, declared []*llir.Func
	for _, f := range m.Funcs {
		if len(f.Blocks) > 0 {
			defined = append(defined, f)
		} else {
			declared = append(declared, f)
		}
	}
	w.declare(slices.Concat(defined, declared))
	w.collectMetadata(defined)

	end := bitstream.Within(moduleBlock)
	w.constants.write(end)
	w.writeMetadata(end)
	body := function{writer: w, out: end}
	for _, f := range defined {
		body.write(f)
	}

	out := bitstream.New(magic)
	out.Enter(identificationBlock)
	out.Text(identificationString, nil, producer)
	out.Record(identificationEpoch, epoch)
	out.End()

	out.Enter(moduleBlock)
	w.writeTables(out)
	out.Append(end)
	out.End()

	out.Enter(stringTableBlock)
	out.Text(stringTableBlob, nil, string(w.names))
	out.End()
	return out.Bytes()
}

func (w *writer) writeTables(out *bitstream.Writer) {
	out.Record(moduleVersion, version)
	out.Share(constantBlock, functionBlock, nameBlock)
	w.attributes.write(out)
	w.types.write(out)
	out.Text(moduleTriple, nil, w.TargetTriple)
	out.Text(moduleDataLayout, nil, w.DataLayout)
	for _, name := range w.sections {
		out.Text(moduleSection, nil, name)
	}
	for _, r := range w.records {
		r.write(out)
	}
	out.Enter(scopeBlock)
	for _, name := range scopes {
		out.Text(scopeName, nil, name)
	}
	out.End()
}

// declare numbers the symbols and makes their records.
func (w *writer) declare(funcs []*llir.Func) {
	for _, g := range w.Globals {
		w.symbols[g] = uint64(len(w.symbols))
	}
	for _, f := range funcs {
		w.symbols[f] = uint64(len(w.symbols))
	}
	w.constants = newConstantPool(w, uint64(len(w.symbols)))
	for _, g := range w.Globals {
		w.declareGlobal(g)
	}
	for _, f := range funcs {
		const convention, align, section, visibility = 0, 0, 0, 0
		w.addSymbol(moduleFunction, f.GlobalName, w.types.id(f.Sig), convention, truth(len(f.Blocks) == 0),
			linkages[f.Linkage], w.attributes.ofFunction(f), align, section, visibility)
	}
}

func (w *writer) declareGlobal(g *llir.Global) {
	const (
		typeIsContent           = 1 << 1
		visibility, threadLocal = 0, 0
	)
	var init uint64
	if g.Init != nil {
		init = w.constants.id(g.Init) + 1
	}
	if g.Section != "" && !slices.Contains(w.sections, g.Section) {
		w.sections = append(w.sections, g.Section)
	}
	space, section := uint64(w.Speller.Space(addrspace.Space(g.AddrSpace))), uint64(slices.Index(w.sections, g.Section)+1)
	w.addSymbol(moduleGlobal, g.GlobalName, w.types.id(g.ContentType), space<<2|typeIsContent|truth(g.Immutable), init,
		linkages[g.Linkage], alignment(g.Align), section, visibility, threadLocal, unnamedAddrs[g.UnnamedAddr], truth(g.ExternallyInitialized))
}

func (w *writer) addSymbol(code uint64, name string, operands ...uint64) {
	place := []uint64{uint64(len(w.names)), uint64(len(name))}
	w.names = append(w.names, name...)
	w.records = append(w.records, record{code: code, operands: append(place, operands...)})
}

// unexpected describes a bug: lowering has left something that this package lacks.
func unexpected(what any) string { return fmt.Sprintf("bitcode: no encoding for %T %[1]v", what) }

// lookUp returns the number of a keyword that must be in the table.
func lookUp[K comparable](table map[K]uint64, keyword K) uint64 {
	n, ok := table[keyword]
	if !ok {
		panic(unexpected(keyword))
	}
	return n
}
