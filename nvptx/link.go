package nvptx

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/disasm"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/object"
	"github.com/gonvvm/gonvvm/internal/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/verify"
)

// Library is code to link with a module. One of Module and Data is set.
type Library struct {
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
	name string
	// module is nil for bitcode that could not be read here, and unreadable says why.
	module     *ir.Module
	unreadable error
	bitcode    []byte
	library    bool // only what is called is taken from it, unless it is in a ring
	inRing     bool
}

// bitcodeUnit reads bitcode if it can, so that it can be checked and converted.
func bitcodeUnit(ctx context.Context, name string, data []byte) (*unit, error) {
	u := &unit{name: name, bitcode: data}
	if u.module, _, u.unreadable = disasm.Module(ctx, name, data); ctx.Err() != nil {
		return nil, errors.WithStack(ctx.Err())
	}
	if errors.Is(u.unreadable, disasm.ErrDamaged) {
		return nil, u.unreadable
	}
	return u, nil
}

// addLibraries sorts Options.Link into the back end's units and the linker's objects.
func (j *job) addLibraries(ctx context.Context) error {
	for i, lib := range j.Link {
		lib.Name = cmp.Or(lib.Name, fmt.Sprintf("Options.Link[%d]", i))
		switch kind := object.KindOf(lib.Data); {
		case lib.Module != nil && lib.Data != nil:
			return errors.Errorf("%s has both a Module and Data; make it two libraries", lib.Name)
		case lib.Module != nil:
			j.units = append(j.units, &unit{name: lib.Name, module: lib.Module})
		case len(lib.Data) == 0:
			return errors.Errorf("%s is empty; set its Module or its Data", lib.Name)
		case len(lib.Data) > parser.MaxBytes:
			return parser.TooLarge(lib.Name)
		case kind == object.Bitcode:
			u, err := bitcodeUnit(ctx, lib.Name, lib.Data)
			if err != nil {
				return err
			}
			u.library, j.units = true, append(j.units, u)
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
	j.orderLibraries()
	return nil
}

// orderLibraries puts each library after those that call it, since libNVVM searches each
// once. Those that call each other in a ring are left over, and are linked whole.
func (j *job) orderLibraries() {
	left := slices.DeleteFunc(slices.Clone(j.units), func(u *unit) bool { return !u.library })
	j.units = slices.DeleteFunc(j.units, func(u *unit) bool { return u.library })
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(u *unit) bool { return !slices.ContainsFunc(left, u.serves) })
		if i < 0 {
			i, left[0].inRing = 0, true
		}
		j.units = append(j.units, left[i])
		left = slices.Delete(left, i, i+1)
	}
}

// serves reports whether u defines something that other declares.
func (u *unit) serves(other *unit) (found bool) {
	if other == u || other.module == nil {
		return false
	}
	declared := map[string]bool{}
	for _, f := range other.module.LLIR().Funcs {
		declared[f.GlobalName] = len(f.Blocks) == 0
	}
	for _, g := range other.module.LLIR().Globals {
		declared[g.GlobalName] = g.Init == nil
	}
	u.definitions(func(name string, d definition) { found = found || declared[name] && !ll.IsLocal(d.linkage) })
	return found
}

// whole returns the modules whose kernels and variables the program has.
func (j *job) whole() []*ir.Module {
	var modules []*ir.Module
	for _, u := range j.units {
		if u.module != nil && !u.library {
			modules = append(modules, u.module)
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
		in := input{unit: u, asIs: u.bitcode != nil && producer <= newest}
		if !in.asIs && u.module == nil {
			cause := errors.WithMessagef(u.unreadable, "%s is from LLVM %d, and %s reads bitcode up to LLVM %d's, so it must be converted",
				u.name, producer, compiler, newest)
			return nil, &refusal{reason: fmt.Sprintf("%s cannot read the bitcode of LLVM %d", compiler, producer), cause: cause}
		}
		if !in.asIs && u.library {
			if _, err := j.verify(u.module); err != nil {
				return nil, refuseFor(err)
			}
		}
		if !in.asIs || !u.library && u.module != nil {
			in.lowered = j.lower(u.module, dialect, !in.asIs)
		}
		list = append(list, in)
	}
	return list, nil
}

func (j *job) verify(m *ir.Module) (warnings ir.Diagnostics, err error) {
	if warnings, err = verify.Module(m, verify.Options{Arch: j.Arch, Disable: j.DisableRules}); err != nil {
		return nil, err
	}
	return warnings, warnings.Err()
}
