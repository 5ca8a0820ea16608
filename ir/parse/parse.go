// Package parse reads LLVM IR from text, whether you wrote it or a compiler such as clang, rustc or Triton
// did. [File] and [Text] return a module that you can print, compile or run like any other.
//
// The text can be that of LLVM 7 to 23, with typed or opaque pointers. It may leave out the triple, the
// data layout, the IR version, and the declarations of intrinsics and of libdevice functions. Debug info
// and most hints for the optimiser are kept. Anything that affects the meaning is either kept or refused
// by name, and an unknown word is an error.
//
// Errors in the text are returned as [ir.Diagnostics], each with its line and column. Package verify finds
// the mistakes in a module that has been read.
package parse

import (
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
)

// Limits on the input. Below them, time and memory grow in step with its size.
const (
	MaxBytes = parser.MaxBytes
	MaxDepth = parser.MaxDepth // of nested types, constants and metadata
)

// File reads the named file.
func File(path string) (*ir.Module, error) {
	text, err := parser.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Text(path, text)
}

// Text reads IR from a string. name is the file name for positions. The text may
// be UTF-8, or UTF-16 with a byte order mark, and have any line ends.
func Text(name, text string) (*ir.Module, error) {
	if len(text) > MaxBytes {
		return nil, parser.TooLarge(name)
	}
	return parser.Parse(parser.Unit{
		Text:   parser.Decode(text),
		Locate: func(line, column int) ir.Pos { return ir.Pos{File: name, Line: line, Column: column} },
	})
}
