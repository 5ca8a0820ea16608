package nvptx

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/disasm"
	"github.com/gonvvm/gonvvm/internal/link"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/object"
	"github.com/gonvvm/gonvvm/internal/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/verify"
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
	entangled  bool // a library that no order serves, so it is linked whole
}

func moduleUnit(name string, m *ir.Module) *unit {
	return &unit{Unit: link.Unit{Name: name, Module: m}}
}

func (j *job) linkUnits() (list []*link.Unit) {
	for _, u := range j.units {
		list = append(list, &u.Unit)
	}
	return list
}

// A bitcodeReader reads each input once, for all the targets of a build.
type bitcodeReader struct{ units sync.Map }

// unit returns a unit of the caller's own, which shares only its module. data is not empty.
func (r *bitcodeReader) unit(ctx context.Context, name string, data []byte) (*unit, error) {
	type input struct {
		name  string
		first *byte
		size  int
	}
	read, _ := r.units.LoadOrStore(input{name, &data[0], len(data)}, sync.OnceValues(func() (*unit, error) { return bitcodeUnit(ctx, name, data) }))
	u, err := read.(func() (*unit, error))()
	if err != nil {
		return nil, err
	}
	return new(*u), nil
}

// bitcodeUnit reads bitcode if it can, so that it can be checked and converted.
func bitcodeUnit(ctx context.Context, name string, data []byte) (*unit, error) {
	u := &unit{Unit: link.Unit{Name: name}, bitcode: data}
	if u.Module, _, u.unreadable = disasm.Module(ctx, name, data); ctx.Err() != nil {
		return nil, errors.WithStack(ctx.Err())
	}
	if errors.Is(u.unreadable, disasm.ErrDamaged) {
		return nil, u.unreadable
	}
	return u, nil
}

// addLibraries sorts Options.Link into the back end's units and the linker's objects.
func (j *job) addLibraries(ctx context.Context, reader *bitcodeReader) error {
	for i, lib := range j.Link {
		lib.Name = cmp.Or(lib.Name, fmt.Sprintf("Options.Link[%d]", i))
		switch kind := object.KindOf(lib.Data); {
		case lib.Module != nil && lib.Data != nil:
			return errors.Errorf("%s has both a Module and Data; make it two libraries", lib.Name)
		case lib.Module != nil:
			j.units = append(j.units, moduleUnit(lib.Name, lib.Module))
		case len(lib.Data) == 0:
			return errors.Errorf("%s is empty; set its Module or its Data", lib.Name)
		case len(lib.Data) > parser.MaxBytes:
			return parser.TooLarge(lib.Name)
		case kind == object.Bitcode:
			u, err := reader.unit(ctx, lib.Name, lib.Data)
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
		u.entangled = i < 0 || slices.ContainsFunc(libraries, func(other *unit) bool { // in a ring, or with a weak twin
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
func (j *job) whole() []*ir.Module {
	var modules []*ir.Module
	for _, u := range j.units {
		if u.Module != nil && !u.Library {
			modules = append(modules, u.Module)
		}
	}
	return modules
}

// input is a unit on its way to one back end.
type input struct {
	*unit
	// lowered is nil for a library or unreadable module that goes as it is.
	lowered *lower.Module
	asIs    bool
}

// inputs lowers the units, but leaves bitcode as it is if its producer is no newer than newest.
func (j *job) inputs(compiler string, newest int, dialect lower.Dialect) ([]input, error) {
	var list []input
	for _, u := range j.units {
		producer := object.Producer(u.bitcode)
		in := input{unit: u, asIs: u.bitcode != nil && producer <= newest && !j.gainsByConversion(u)}
		if !in.asIs && u.Module == nil {
			cause := errors.WithMessagef(u.unreadable, "%s is from LLVM %d, and %s reads bitcode up to LLVM %d's, so it must be converted",
				u.Name, producer, compiler, newest)
			return nil, &refusal{reason: fmt.Sprintf("%s cannot read the bitcode of LLVM %d", compiler, producer), cause: cause}
		}
		if !in.asIs && u.Library {
			if _, err := j.verify(u.Module); err != nil {
				return nil, refuseFor(err)
			}
		}
		if !in.asIs || !u.Library && u.Module != nil {
			in.lowered = j.lower(u.Module, dialect, !in.asIs)
			j.symbols.Adjust(&u.Unit, in.lowered.Module, j.linksWhole(in))
		}
		list = append(list, in)
	}
	return list, nil
}

// linksWhole reports whether a library cannot be searched. libNVVM searches only bitcode.
func (j *job) linksWhole(in input) bool { return in.Library && (in.entangled || !in.asIs && j.TextIR) }

// gainsByConversion reports whether bitcode that can be converted should be. Lowering marks
// what LTO must keep; and it changes how halves, vectors and aggregates are passed, so both
// sides of such a call need it. llc inlines only what flushes subnormals as the caller does.
func (j *job) gainsByConversion(u *unit) bool {
	carried := func(t types.Type) bool {
		return ll.IsAggregate(t) || types.IsVector(t) || types.IsFloat(t) && ll.Bits(t) == 16 || ll.IsBFloat(t)
	}
	crosses := func(f *llir.Func) bool {
		return !ll.IsLocal(f.Linkage) && !ll.IsIntrinsicName(f.GlobalName) && slices.ContainsFunc(ll.Parts(f.Sig), carried)
	}
	if u.Module == nil {
		return false
	}
	return j.Format&LTOIR != 0 && !u.Library || u.entangled || j.symbols.MustAdjust(&u.Unit) ||
		len(j.units) > 1 && (j.numerics.FlushToZero || slices.ContainsFunc(u.Module.LLIR().Funcs, crosses))
}

func (j *job) verify(m *ir.Module) (warnings ir.Diagnostics, err error) {
	if warnings, err = verify.Module(m, verify.Options{Arch: j.Arch, DisableRules: j.DisableRules}); err != nil {
		return nil, err
	}
	return warnings, warnings.Err()
}
