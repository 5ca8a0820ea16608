package gen

import (
	"bytes"
	_ "embed" // for the template
	"go/format"
	"go/token"
	"maps"
	"path"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

//go:embed file.go.tmpl
var fileTemplate string

// file is a Go file in the making. The template reads the exported fields.
type file struct {
	Package string
	// The names that every file may declare.
	Module, Load, AnyBuffer, Buffer, ProgramName string
	// LoadFor and LoadPrograms are declared for several targets.
	LoadFor, LoadPrograms string

	UsesAnyBuffer, UsesBuffer bool
	// Imports has the name of each package whose types are used, by its path.
	Imports map[string]string

	Compiled  []*nvptx.Program
	Targets   string
	Kernels   []method
	Variables []method
	Structs   []string // declarations
	// Descriptions are statements that declare the types which Program mentions.
	Descriptions []string
	Interface    string // expressions
	Programs     []string
	Constants    []embedded

	prefix      string
	scope       ll.Names
	types       *hostTypes
	structNames map[*hostType]string
	described   map[*hostType]string
}

// method reaches a kernel or a variable.
type method struct {
	Name, Symbol string
	Params       []param // of a kernel
	Elem         string  // of a variable
	Len          int
}

// embedded is a constant that holds code.
type embedded struct{ Name, Value string }

type param struct{ Name, Type, Usual string }

// render returns the formatted file for the programs of one module, without its header.
func render(programs []*nvptx.Program, o *Options) (string, error) {
	f := newFile(o, programs)
	in := &programs[0].Interface
	f.addKernels(in.Kernels)
	f.addVariables(in.Variables)
	f.Interface = f.interfaceLiteral(in)
	var archs []target.Arch
	for _, p := range programs {
		f.Programs, archs = append(f.Programs, f.programLiteral(p)), append(archs, p.Arch)
	}
	f.Targets = joinArchs(archs, ", ")

	t, err := template.New("file").Funcs(template.FuncMap{"comment": inComment, "base": path.Base, "hasPrefix": strings.HasPrefix}).Parse(fileTemplate)
	if err != nil {
		return "", errors.WithStack(err)
	}
	var out bytes.Buffer
	if err := t.Execute(&out, f); err != nil {
		return "", errors.WithStack(err)
	}
	text, err := format.Source(out.Bytes())
	return string(text), errors.Wrap(err, "the generated code is not Go, which is a bug in gonvvm")
}

func newFile(o *Options, programs []*nvptx.Program) *file {
	prefix := o.Prefix
	f := &file{
		Package: o.Package, prefix: prefix, Compiled: programs, Imports: map[string]string{},
		types: newHostTypes(o.SourceTypes), structNames: map[*hostType]string{}, described: map[*hostType]string{},
	}
	load, private := "load", mapFirst(prefix, unicode.ToLower)
	if token.IsExported(prefix) {
		load = "Load"
	}
	f.Module = f.scope.Take(prefix+"Module", "_")
	f.Load = f.scope.Take(load+mapFirst(prefix, unicode.ToUpper), "_")
	f.AnyBuffer = f.scope.Take(prefix+"AnyBuffer", "_")
	f.Buffer = f.scope.Take(prefix+"BufferOf", "_")
	f.ProgramName = f.scope.Take(private+"Program", "_")
	if len(programs) > 1 {
		f.LoadFor, f.LoadPrograms = f.scope.Take(f.Load+"For", "_"), f.scope.Take(private+"FromPrograms", "_")
	}
	return f
}

const (
	float16Path   = "github.com/x448/float16"
	minifloatPath = "github.com/gonvvm/gonvvm/minifloat"
)

// importAs returns the name of a package in the file: its own, unless another has that.
func (f *file) importAs(importPath, name string) string {
	if f.Imports[importPath] == "" {
		taken := slices.AppendSeq([]string{"device", "mod", "nvir", "nvptx", "nvtarget"}, maps.Values(f.Imports))
		for slices.Contains(taken, name) {
			name += "_"
		}
		f.Imports[importPath] = name
	}
	return f.Imports[importPath]
}

func (f *file) addKernels(kernels []nvptx.Kernel) {
	var symbols []string
	for _, k := range kernels {
		symbols = append(symbols, k.Name)
	}
	names := methodNames("Launch", symbols)
	for _, k := range kernels {
		m := method{Name: names[k.Name], Symbol: k.Name}
		var locals ll.Names
		locals.Take("mod", "") // the template's own
		locals.Take("config", "")
		for i, p := range k.Params {
			name := paramName(p.Name, i)
			typ, usual := f.paramType(&p, camel(demangle(k.Name)+" "+name))
			m.Params = append(m.Params, param{locals.Take(name, ""), typ, usual})
		}
		f.Kernels = append(f.Kernels, m)
	}
}

func (f *file) addVariables(variables []nvptx.Variable) {
	var symbols []string
	for _, v := range variables {
		symbols = append(symbols, v.Name)
	}
	names := methodNames("Var", symbols)
	for _, v := range variables {
		if v.Type.Size == 0 {
			continue // there is nothing to view
		}
		elem := f.variableType(&v).element()
		f.Variables = append(f.Variables, method{
			Name: names[v.Name], Symbol: v.Name, Elem: f.goType(elem, names[v.Name]), Len: v.Type.Size / elem.size,
		})
	}
}

// variableType returns a type for v that a buffer can hold.
func (f *file) variableType(v *nvptx.Variable) *hostType {
	h := f.types.of(&v.Type, inMemory)
	if h.element() == nil {
		return f.types.bytes(h)
	}
	return h
}
