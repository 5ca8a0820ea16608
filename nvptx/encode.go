package nvptx

import (
	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/llvm/bitcode"
	"github.com/gonvvm/gonvvm/internal/llvm/printer"
	"github.com/gonvvm/gonvvm/internal/lower"
)

// encoding is the form in which one back end gets its modules.
type encoding struct {
	dialect lower.Dialect
	bitcode bool
}

// encodingFor gives libNVVM bitcode, since NVIDIA has deprecated text. It is lowered as
// the text is, and not for every back end, whose work-arounds would cost speed.
func (j *job) encodingFor(c candidate, can *backend.Abilities) encoding {
	switch {
	case c.kind != toolchain.LibNVVM || j.TextIR:
		return encoding{dialect: can.Dialect}
	case can.Dialect == lower.Opaque:
		return encoding{dialect: lower.Modern, bitcode: true}
	}
	return encoding{dialect: can.Dialect, bitcode: true}
}

// encode takes a module that was lowered to the encoding's dialect.
func (e encoding) encode(lowered *lower.Module) []byte {
	write := printer.Print
	if e.bitcode {
		write = bitcode.Encode
	}
	return write(lowered.Lowered)
}
