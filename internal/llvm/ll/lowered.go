package ll

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
)

// Lowered is a module that is ready to be written as text or bitcode. Every value in it has a name
// that is legal and unique, and every access states its alignment. The ID of a parameter, block or
// result is its index among those of its function, where casts that change nothing do not count.
type Lowered struct {
	*llir.Module
	// Speller says how to write the types.
	Speller Speller
	// LLVM7 asks for the syntax of that version, in which byval names no type.
	LLVM7 bool
	// Lines is nil unless line info is asked for and a function has a body.
	Lines *Lines
}

// Lines is the line info of a module. Its compile unit is in the named metadata.
type Lines struct {
	// Subprograms has an entry for every function with a body.
	Subprograms map[*llir.Func]*metadata.DISubprogram
	// Locations has one for every instruction and terminator. Its scope is the
	// subprogram, or a DILexicalBlockFile inside that for a line of another file.
	Locations map[Node]*metadata.DILocation
}
