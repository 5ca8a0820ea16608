package nvptx

import (
	"bytes"
	"testing"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/toolchain"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestLibNVVMGetsBitcodeUnlessTextIsAskedFor(t *testing.T) {
	const bitcode, text = "BC\xC0\xDE", "target datalayout"
	for _, c := range []struct {
		kind    toolchain.Kind
		dialect lower.Dialect
		textIR  bool
		want    string
	}{
		{toolchain.LibNVVM, lower.NVVM7, false, bitcode}, {toolchain.LibNVVM, lower.Opaque, false, bitcode},
		{toolchain.LibNVVM, lower.NVVM7, true, text}, {toolchain.LibNVVM, lower.Opaque, true, text},
		{toolchain.LLC, lower.Opaque, false, text},
	} {
		j := job{Options: Options{TextIR: c.textIR}}
		form := j.encodingFor(candidate{kind: c.kind}, &backend.Abilities{Dialect: c.dialect})
		got := form.encode(lower.Run(llir.NewModule(), lower.Config{Dialect: form.dialect, Arch: target.Default}))
		if !bytes.HasPrefix(got, []byte(c.want)) || form.dialect.Readers() != c.dialect.Readers() {
			t.Errorf("%+v: dialect %d, %.20q", c, form.dialect, got)
		}
	}
}
