package bitcode

import (
	"github.com/llir/llvm/ir/metadata"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
)

// encodeLineInfo returns one of the records that lowering makes for line info, with the
// fields of LLVM 7. ref returns the operand that refers to a string or another node.
func encodeLineInfo(node metadata.Field, ref func(metadata.Field) uint64) record {
	const (
		none              = 0
		uniqued, distinct = 0, 1
		current           = 1 << 1 // the record is not in the layout of LLVM 3
	)
	text := func(s string) uint64 {
		if s == "" {
			return none
		}
		return ref(&metadata.String{Value: s})
	}
	switch n := node.(type) {
	case *metadata.DIFile:
		return record{code: metadataFile, operands: []uint64{
			uniqued, text(n.Filename), text(n.Directory),
			none, none, // the checksum and its kind
		}}
	case *metadata.DICompileUnit:
		return record{code: metadataCompileUnit, operands: []uint64{
			distinct, uint64(n.Language), ref(n.File), text(n.Producer), truth(n.IsOptimized),
			none, none, none, // flags, runtime version, split file
			uint64(n.EmissionKind),
			none, none, none, none, none, none, none, // enums, types, subprograms, globals, imports, split id, macros
			truth(true), none, none, // split inlining, as text has it by default; profiling; public names
		}}
	case *metadata.DISubroutineType:
		return record{code: metadataSubroutineType, operands: []uint64{
			uniqued | current, none /* flags */, ref(n.Types), none, /* convention */
		}}
	case *metadata.DISubprogram:
		return record{code: metadataSubprogram, operands: []uint64{
			distinct | current, ref(n.Scope), text(n.Name), text(n.LinkageName), ref(n.File), uint64(n.Line), ref(n.Type),
			truth(n.IsLocal), truth(n.IsDefinition), uint64(n.ScopeLine),
			none, none, none, none, // containing type, virtuality, virtual index, flags
			truth(n.IsOptimized), ref(n.Unit),
			none, none, none, none, none, // template parameters, declaration, variables, adjustment of this, thrown types
		}}
	case *metadata.DILexicalBlockFile:
		return record{code: metadataLexicalBlockFile, operands: []uint64{uniqued, ref(n.Scope), ref(n.File), n.Discriminator}}
	}
	panic(unexpected(node))
}

// locate gives the instruction that was just written its line.
func (f *function) locate(n ll.Node) {
	const notInlined = 0
	at := f.Lines.Locations[n]
	if at == f.at {
		f.out.Record(locationAgain)
		return
	}
	if f.at == nil || at.Scope != f.at.Scope {
		f.scope = f.metadataRef(at.Scope)
	}
	f.at = at
	f.out.Record(location, uint64(at.Line), uint64(at.Column), f.scope, notInlined)
}
