package device

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/internal/device/driver"
	"github.com/gonvvm/gonvvm/nvptx"
)

// Module is code that is loaded on a device, with its own copy of the variables.
type Module struct {
	res     resource
	impl    driver.Module
	program *nvptx.Program

	names     nvptx.Interface // a copy, for its rules of look-up
	kernels   map[string]func() (*Kernel, error)
	variables map[string]*layout
}

// describeModule checks the interface of p and copies what it needs from it.
func describeModule(p *nvptx.Program, info *driver.Info) (*Module, error) {
	m := &Module{
		program:   p,
		names:     nvptx.Interface{Kernels: slices.Clone(p.Kernels), Variables: slices.Clone(p.Variables)},
		kernels:   map[string]func() (*Kernel, error){},
		variables: map[string]*layout{},
	}
	ls := layouts{}
	for _, k := range p.Kernels {
		k.Params = slices.Clone(k.Params)
		s, err := newSignature(&k, info, ls)
		if err == nil {
			err = k.Bounds.Check(info.Arch)
		}
		if err != nil {
			return nil, driver.Errorf(ErrProgram, "the program's description of kernel %s is wrong: %w", k.Name, err)
		}
		m.kernels[k.Name] = sync.OnceValues(func() (*Kernel, error) { return m.newKernel(&k, s) })
	}
	for _, v := range p.Variables {
		l, err := ls.of(&v.Type)
		if err != nil {
			return nil, driver.Errorf(ErrProgram, "the program's description of variable %s is wrong: %w", v.Name, err)
		}
		m.variables[v.Name] = l
	}
	return m, nil
}

func (m *Module) attach(d *Device, impl driver.Module) {
	m.impl = impl
	d.adopt(&m.res, moduleResource, impl.Close)
}

// with calls f while m is certain to stay open.
func (m *Module) with(f func() error) error {
	if m == nil {
		return errNotMade()
	}
	return m.res.dev.with(f, &m.res)
}

// Device returns the device that m is loaded on.
func (m *Module) Device() *Device {
	if m == nil {
		return nil
	}
	return m.res.dev
}

// Program returns what was loaded, with the compiler's warnings.
func (m *Module) Program() *nvptx.Program {
	if m == nil {
		return nil
	}
	return m.program
}

// Kernel returns the kernel with the given name.
func (m *Module) Kernel(name string) (k *Kernel, err error) {
	err = m.with(func() (err error) {
		found, ok := m.names.Kernel(name)
		if !ok {
			return notFound("kernel", name, m.kernels)
		}
		k, err = m.kernels[found.Name]()
		return err
	})
	return k, err
}

// Variable returns a view of a variable in the module's global or constant memory.
// T is the variable's type, which gives one element, or that of the elements of an
// array or vector.
func Variable[T any](m *Module, name string) (*Buffer[T], error) {
	r, err := m.variable(name, reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return &Buffer[T]{r: r}, nil
}

func (m *Module) variable(name string, t reflect.Type) (r region, err error) {
	elem, err := elementType(t)
	if err != nil {
		return r, err
	}
	err = m.with(func() error {
		found, ok := m.names.Variable(name)
		if !ok {
			return notFound("variable", name, m.variables)
		}
		l := m.variables[found.Name]
		if why := elementMismatch(elem, l); why != "" {
			return driver.Errorf(ErrArgument, "variable %s is %s, which cannot be viewed as %v: %s", name, l.name, t, why)
		}
		address, size, err := m.impl.Variable(found.Name)
		if err != nil {
			return err
		}
		if size < l.size {
			return driver.Errorf(ErrProgram, "variable %s has %d bytes, but the program describes it as %s, which has %d",
				name, size, l.name, l.size)
		}
		r = region{owner: &m.res, elem: elem, address: address, n: l.size / elem.size, isView: true}
		return nil
	})
	return r, err
}

// Close waits for earlier work and unloads the module, which ends its kernels and
// the views of its variables.
func (m *Module) Close() error {
	if m == nil {
		return nil
	}
	return m.res.close()
}

func notFound[V any](what, name string, known map[string]V) error {
	const most = 12
	names := slices.Sorted(maps.Keys(known))
	list := "it has " + strings.Join(names[:min(len(names), most)], ", ")
	switch {
	case len(names) == 0:
		list = "it has none that the host can reach"
	case len(names) > most:
		list += " and more"
	}
	return driver.Errorf(ErrNotFound, "the module has no %s %q; %s", what, name, suggest.Hint(name, slices.Values(names), list))
}
