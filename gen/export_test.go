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
	var programs []*nvptx.Program
	for _, arch := range opts.Archs {
		p := &nvptx.Program{PTX: ptx, Arch: arch, PTXVersion: 63, Compiler: "none", Interface: *in}
		if opts.Compile.Format&nvptx.Cubin != 0 {
			p.Cubin, p.CUDA, p.Objects = []byte(ptx+arch.String()), 12, opts.Compile.Link
		}
		programs = append(programs, p)
	}
	body, err := render(programs, &opts)
	return h.seal(body), err
}
