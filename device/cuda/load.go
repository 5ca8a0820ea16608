package cuda

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func (g *gpu) Compile(ctx context.Context, m *ir.Module, options nvptx.Options) (driver.Module, *nvptx.Program, error) {
	p, err := nvptx.Compile(ctx, m, options)
	if errors.Is(err, nvptx.ErrNoBackend) && options.Format != nvptx.Cubin && g.info.RunsCubin(options.Arch) {
		// The toolkit may be newer than the driver, which still loads its cubins.
		options.Format = nvptx.Cubin
		if assembled, cubinErr := nvptx.Compile(ctx, m, options); !errors.Is(cubinErr, nvptx.ErrNoBackend) {
			p, err = assembled, cubinErr
		}
	}
	if err != nil {
		return nil, nil, err
	}
	_, form, err := g.info.Choose([]*nvptx.Program{p})
	if err != nil {
		return nil, nil, err
	}
	loaded, err := g.Load(form)
	if name := undefined(""); errors.As(err, &name) {
		var units []*link.Unit
		for _, lib := range append([]nvptx.Library{{Module: m}}, options.Link...) {
			if u, err := link.NewUnit(lib.Name, lib.Module, false); err == nil { // the others are compiled code
				units = append(units, u)
			}
		}
		err = driver.Errorf(device.ErrProgram, "%w", ir.Diagnostics{link.Undefined(string(name), units...)})
	}
	return loaded, p, err
}

// undefined is the name of a function or variable that nothing defines.
type undefined string

func (u undefined) Error() string { return string(u) + " is used, but nothing defines it" }

func (g *gpu) Load(p *nvptx.Program) (driver.Module, error) {
	if len(p.Cubin) == 0 {
		return g.loadPTX(p)
	}
	if kind := object.KindOf(p.Cubin); kind != object.Cubin && kind != object.Fatbin {
		return nil, driver.Errorf(device.ErrProgram, "the program's Cubin is not one")
	}
	if err := object.Check(p.Cubin); err != nil {
		return nil, driver.Errorf(device.ErrProgram, "load the program: %w", err)
	}
	return g.loadImage(p.Cubin, cudriver.NoInfo, &module{})
}

// loadPTX goes by the text of p, since its other fields may say something else.
func (g *gpu) loadPTX(p *nvptx.Program) (driver.Module, error) {
	// The driver is given no length, and would read past the end of a cut-off binary.
	if strings.Contains(strings.TrimRight(p.PTX, "\x00"), "\x00") {
		return nil, driver.Errorf(device.ErrProgram, "the program is not PTX: it holds a zero byte")
	}
	declared, err := ptx.Scan(p.PTX)
	if err != nil {
		return nil, driver.Errorf(device.ErrProgram, "load the program: %w", err)
	}
	arch, _ := target.Parse(declared.Target) // an unknown one is left to the driver
	if err = g.info.Accepts(arch, declared.Version); err != nil {
		return nil, err
	}
	image, info := []byte(p.PTX), cudriver.NoInfo
	if declared.Debug {
		info = cudriver.DebugInfo
	} else if declared.HasLines {
		info = cudriver.LineInfo
	}
	if len(p.Objects) > 0 {
		if image, err = g.link(p, arch, info); err != nil {
			return nil, err
		}
	} else if missing := declared.Missing(); len(missing) > 0 {
		return nil, driver.Errorf(device.ErrProgram, "load the program: %w; add a library that does to Options.Link", undefined(missing[0]))
	}
	m := &module{entries: declared.Entries}
	if len(p.Objects) == 0 {
		m.early = ptx.EarlyKernels(p.PTX)
	}
	return g.loadImage(image, info, m)
}

func (g *gpu) link(p *nvptx.Program, arch target.Arch, info cudriver.Info) ([]byte, error) {
	inputs := []cudriver.Input{{Name: "module", Data: []byte(p.PTX)}}
	for _, o := range p.Objects {
		if kind := object.KindOf(o.Data); kind == "" || kind == object.Bitcode || kind == object.LTOIR {
			return nil, driver.Errorf(device.ErrProgram, "%s is nothing that the driver links; pass it in Options.Link", o.Name)
		}
		if err := object.Check(o.Data); err != nil {
			return nil, driver.Errorf(device.ErrProgram, "%s: %w", o.Name, err)
		}
		inputs = append(inputs, cudriver.Input{Name: o.Name, Data: o.Data})
	}
	cubin, log, err := g.ctx.Link(inputs, cudriver.TargetFor(arch, g.info.Chip()), info)
	return cubin, g.explainWith("link the program", err, log)
}

func (g *gpu) loadImage(image []byte, info cudriver.Info, m *module) (driver.Module, error) {
	handle, log, err := g.ctx.Load(image, info)
	if err != nil {
		return nil, g.explainWith("load the program", err, log)
	}
	m.gpu, m.handle = g, handle
	if object.KindOf(image) != object.Fatbin && !bytes.Contains(image, []byte(checks.Symbol)) { // tools report a look-up that fails
		return m, nil
	}
	if err := g.watch(m); err != nil {
		_ = g.ctx.Unload(handle) // the first error says more
		return nil, g.explain("load the program", err)
	}
	return m, nil
}

func (g *gpu) explainWith(doing string, err error, log string) error {
	if err = g.explain(doing, err); err != nil && log != "" {
		return fmt.Errorf("%w; the driver's compiler says:\n%s", err, log)
	}
	return err
}
