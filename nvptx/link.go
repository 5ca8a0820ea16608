package nvptx

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/disasm"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
)

// Library is code to link with a module. One of Module and Data is set.
type Library struct {
	_ struct{}

	// Name is for messages, and is usually that of the file.
	Name string
	// Module is linked whole, so its kernels and variables join the program's.
	Module *ir.Module
	// Data is known by its first bytes. Of LLVM bitcode, the back end takes the
	// functions that are called, and can inline them. Anything else is linked after the
	// back end: PTX, or a relocatable cubin, fat binary, object or archive from nvcc -rdc=true.
	Data []byte
}

// unit is one input of a back end.
type unit struct {
	link.Unit
	unreadable error // why bitcode has no Module
	bitcode    []byte
	program    *check.Program // once it is verified
	linkWhole  bool           // a library that no order serves, so it is linked whole
}

func (j *job) linkUnits() (list []*link.Unit) {
	for _, u := range j.units {
		list = append(list, &u.Unit)
	}
	return list
}

// A loader checks each module and reads each bitcode once, for all the targets of a build.
type loader struct{ units sync.Map }

// once returns a unit of the caller's own, which shares only what never changes.
func (l *loader) once(key any, load func() (*unit, error)) (*unit, error) {
	first, _ := l.units.LoadOrStore(key, sync.OnceValues(load))
	u, err := first.(func() (*unit, error))()
	if err != nil {
		return nil, err
	}
	return new(*u), nil
}

func (l *loader) module(name string, m *ir.Module) (*unit, error) {
	u, err := l.once(m, func() (*unit, error) {
		checked, err := link.NewUnit(name, m, false)
		if err != nil {
			return nil, err
		}
		return &unit{Unit: *checked}, nil
	})
	if err == nil {
		u.Name = name
	}
	return u, err
}

// bitcode reads data, which is not empty, if it can. It can then be checked and converted.
func (l *loader) bitcode(ctx context.Context, name string, data []byte) (*unit, error) {
	type key struct {
		name  string
		first *byte
		size  int
	}
	return l.once(key{name, &data[0], len(data)}, func() (*unit, error) {
		m, _, err := disasm.Module(ctx, name, data)
		switch {
		case ctx.Err() != nil:
			return nil, errors.WithStack(ctx.Err())
		case errors.Is(err, disasm.ErrDamaged):
			return nil, err
		case err != nil:
			return &unit{Unit: link.Unit{Name: name}, bitcode: data, unreadable: err}, nil
		}
		return &unit{Unit: link.Unit{Name: name, Module: m, Facts: friend.Facts(m)}, bitcode: data}, nil
	})
}

// addLibraries sorts Options.Link into the back end's units and the linker's objects.
func (j *job) addLibraries(ctx context.Context, load *loader) error {
	for i, lib := range j.Link {
		lib.Name = cmp.Or(lib.Name, fmt.Sprintf("Options.Link[%d]", i))
		kind := object.KindOf(lib.Data)
		if kind == "" || kind == object.PTX { // it may be text
			text := strings.TrimRight(parser.Decode(string(lib.Data)), "\x00")
			if object.KindOf([]byte(text)) == object.PTX {
				if err := checkASCII(lib.Name, text); err != nil {
					return err
				}
				kind, lib.Data = object.PTX, []byte(text)
			}
		}
		switch {
		case lib.Module != nil && lib.Data != nil:
			return errors.Errorf("%s has both a Module and Data; make it two libraries", lib.Name)
		case lib.Module != nil:
			u, err := load.module(lib.Name, lib.Module)
			if err != nil {
				return err
			}
			j.units = append(j.units, u)
		case len(lib.Data) == 0:
			return errors.Errorf("%s is empty; set its Module or its Data", lib.Name)
		case len(lib.Data) > parser.MaxBytes:
			return parser.TooLarge(lib.Name)
		case kind == object.Bitcode:
			u, err := load.bitcode(ctx, lib.Name, lib.Data)
			if err != nil {
				return err
			}
			u.Library, j.units = true, append(j.units, u)
		case kind == object.LTOIR:
			return errors.Errorf("%s is LTO-IR, which only nvJitLink links; compile it with nvcc -dc or -ptx, without -dlto", lib.Name)
		case kind == "":
			return errors.Errorf("%s is not bitcode, PTX, a cubin, a fat binary, an object or an archive; "+
				"if it is IR as text, read it with package parse and set Module", lib.Name)
		default:
			if err := object.Check(lib.Data); err != nil {
				return errors.WithMessage(err, lib.Name)
			}
			j.objects = append(j.objects, lib)
		}
	}
	return nil
}

// resolve checks that the units fit together, and puts each library after those that need
// it, since libNVVM searches each once.
func (j *job) resolve() error {
	j.symbols = link.Resolve(j.linkUnits())
	libraries := slices.DeleteFunc(slices.Clone(j.units), func(u *unit) bool { return !u.Library })
	j.units = slices.DeleteFunc(slices.Clone(j.units), func(u *unit) bool { return u.Library })
	for left := slices.Clone(libraries); len(left) > 0; {
		i := slices.IndexFunc(left, func(u *unit) bool {
			return !slices.ContainsFunc(left, func(other *unit) bool { return j.symbols.Needs(&other.Unit, &u.Unit) })
		})
		u := left[max(i, 0)]
		u.linkWhole = i < 0 || slices.ContainsFunc(libraries, func(other *unit) bool { // in a ring, or with a weak twin
			return j.symbols.Overrides(&u.Unit, &other.Unit) || j.symbols.Overrides(&other.Unit, &u.Unit)
		})
		j.units, left = append(j.units, u), slices.DeleteFunc(left, func(other *unit) bool { return other == u })
	}
	return j.symbols.Check(len(j.objects) > 0).Err()
}

// undefined reports each name that the PTX uses and nothing can supply any more.
func (j *job) undefined(names []string) error {
	var ds ir.Diagnostics
	for _, name := range names {
		ds = append(ds, link.Undefined(name, j.linkUnits()...))
	}
	return ds.Err()
}

// whole returns the modules whose kernels and variables the program has.
func (j *job) whole() (modules []*check.Facts) {
	for _, u := range j.units {
		if u.Module != nil && !u.Library {
			modules = append(modules, u.Facts)
		}
	}
	return modules
}
