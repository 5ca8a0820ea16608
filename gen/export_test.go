package gen

import (
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// SourceWithPTX is Source with the back end's output given, so that it needs none.
func SourceWithPTX(m *ir.Module, opts Options, ptx string) (string, error) {
	if err := opts.complete(""); err != nil {
		return "", err
	}
	h, err := newHeader(m, &opts)
	if err != nil {
		return "", err
	}
	in, err := nvptx.Describe(m)
	if err != nil {
		return "", err
	}
	program := &nvptx.Program{PTX: ptx, Arch: opts.Compile.Arch, Version: 63, Compiler: "none", Interface: *in}
	body, err := render(program, opts.Package, opts.Prefix)
	return h.seal(body), err
}
