// Package bitcode writes a module as bitcode, LLVM's binary form of IR. Call [Encode] if you need one
// file for any compiler. It needs no LLVM tool.
//
// The format is that of LLVM 7, with typed pointers. Unlike any form of text, it is read by llc 14 to 22,
// and by libNVVM for all targets.
package bitcode

import (
	"cmp"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/bitcode"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Options control the bitcode. The zero value is ready.
type Options struct {
	_ [0]func() // not comparable, so that it can gain a list

	// Arch is the target. Zero means target.Default.
	Arch target.Arch
	// LineInfo maps the code to the lines of the Go, IR, template or DSL source.
	LineInfo bool
}

// Encode returns the module as bitcode that every back end compiles for the target. The
// bytes depend on nothing else: not on what is installed, nor on a GPU.
//
// A module that is not well formed gives [ir.Diagnostics]. Package verify looks for
// more than that.
func Encode(m *ir.Module, options Options) ([]byte, error) {
	arch := cmp.Or(options.Arch, target.Default)
	if !arch.Valid() {
		return nil, errors.Wrapf(target.ErrUnknownArch, "%d", arch)
	}
	facts, err := friend.WellFormed(m)
	if err = cmp.Or(err, workaround.CheckDisabled()); err != nil {
		return nil, err
	}
	return bitcode.Encode(lower.Run(facts.For(arch), lower.Config{Dialect: lower.Universal, LineInfo: options.LineInfo}).Lowered), nil
}
