package ll

import (
	"slices"
	"strconv"
	"strings"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/base/suggest"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The names of NVVM's module metadata.
const (
	AnnotationsName = "nvvm.annotations"
	VersionName     = "nvvmir.version"
)

// Kernel is an entry point with what is known about its launch.
type Kernel struct {
	Func   *llir.Func
	Bounds target.Bounds
	// BoundsAt is where the bounds were last stated.
	BoundsAt Node

	annotated []*llir.Param // as grid_constant
}

// Annotations are the NVVM properties of a module's symbols, whichever of the
// annotation, calling-convention or attribute forms stated them.
type Annotations struct {
	Kernels []*Kernel // in the order of the module's functions
	Strays  []*Kernel // functions that have bounds but are not kernels
	// Marks holds the "managed", "texture", "surface" or "sampler" of a global.
	Marks       map[*llir.Global]string
	Diagnostics []*Diagnostic
	byFunc      fastmap.Objects[*Kernel]
}

// Kernel returns f's entry, or nil if f is not a kernel.
func (a *Annotations) Kernel(f *llir.Func) *Kernel { return a.byFunc.Get(f) }

// boundKeys lists the annotation keys of launch bounds, in order.
var boundKeys = [...]string{
	"cluster_dim_x", "cluster_dim_y", "cluster_dim_z", "cluster_max_blocks", "maxclusterrank", "maxnreg",
	"maxntidx", "maxntidy", "maxntidz", "minctasm", "reqntidx", "reqntidy", "reqntidz",
}

// boundFields returns the field of each key. Some back ends ignore one of the two keys
// for the size of a cluster; written together they give one directive.
func boundFields(b *target.Bounds) [len(boundKeys)]*int {
	return [...]*int{
		&b.Cluster.X, &b.Cluster.Y, &b.Cluster.Z, &b.MaxClusterBlocks, &b.MaxClusterBlocks, &b.MaxRegisters,
		&b.MaxBlock.X, &b.MaxBlock.Y, &b.MaxBlock.Z, &b.MinBlocksPerSM, &b.Block.X, &b.Block.Y, &b.Block.Z,
	}
}

var (
	globalMarks = []string{"managed", "texture", "surface", "sampler"}
	// hintKeys change no result and no layout that we do not state ourselves.
	hintKeys = []string{"align"}
)

// KernelTuple returns the annotation that makes f a kernel with these bounds.
func KernelTuple(f *llir.Func, b target.Bounds) *metadata.Tuple {
	t := MarkTuple(f, "kernel")
	for _, d := range []*target.Dim{&b.MaxBlock, &b.Block, &b.Cluster} {
		if *d != (target.Dim{}) {
			*d = d.Full()
		}
	}
	for i, n := range boundFields(&b) {
		if *n != 0 {
			t.Fields = append(t.Fields, &metadata.String{Value: boundKeys[i]}, Const(types.I32, int64(*n)))
		}
	}
	return t
}

// MarkTuple returns the annotation that sets key on a symbol.
func MarkTuple(symbol value.Value, key string) *metadata.Tuple {
	return NewTuple(symbol, &metadata.String{Value: key}, Const(types.I32, 1))
}

// AddNamed appends t to the named metadata of m.
func AddNamed(m *llir.Module, name string, t metadata.Definition) {
	if m.NamedMetadataDefs == nil {
		m.NamedMetadataDefs = map[string]*metadata.NamedDef{}
	}
	if m.NamedMetadataDefs[name] == nil {
		m.NamedMetadataDefs[name] = &metadata.NamedDef{Name: name}
	}
	m.NamedMetadataDefs[name].Nodes = append(m.NamedMetadataDefs[name].Nodes, t)
	m.MetadataDefs = append(m.MetadataDefs, t)
}

// SetHeader gives m the triple, layout and IR version that every back end
// accepts, where it states none.
func SetHeader(m *llir.Module) {
	if m.TargetTriple == "" {
		m.TargetTriple = Triple
	}
	if m.DataLayout == "" {
		m.DataLayout = DataLayout
	}
	if m.NamedMetadataDefs[VersionName] == nil {
		AddNamed(m, VersionName, NewTuple(Const(types.I32, 2), Const(types.I32, 0)))
	}
}

// annotationReader collects properties for every function, kernel or not.
type annotationReader struct {
	*Annotations
	functions fastmap.Objects[*Kernel] // nil until something is stated
}

// stated returns what is known of f, or nil if it is not a function of the module.
func (r *annotationReader) stated(f *llir.Func) *Kernel {
	k, ours := r.functions.Lookup(f)
	if ours && k == nil {
		k = &Kernel{Func: f, BoundsAt: f}
		r.functions.Set(f, k)
	}
	return k
}

// ReadAnnotations collects the annotations of m.
func ReadAnnotations(m *llir.Module) *Annotations {
	r := annotationReader{Annotations: &Annotations{Marks: map[*llir.Global]string{}}}
	r.functions.Grow(len(m.Funcs))
	for _, f := range m.Funcs {
		r.functions.Set(f, nil)
		r.readFunc(f)
	}
	if def := m.NamedMetadataDefs[AnnotationsName]; def != nil {
		for _, node := range def.Nodes {
			if t, ok := node.(*metadata.Tuple); ok && t != nil {
				r.readTuple(t)
			}
		}
	}
	for _, f := range m.Funcs {
		if k := r.Kernel(f); k != nil {
			r.Kernels = append(r.Kernels, k)
		} else if k := r.functions.Get(f); k != nil && k.Bounds != (target.Bounds{}) {
			r.Strays = append(r.Strays, k)
		}
	}
	return r.Annotations
}

func (r *annotationReader) report(at Node, hint, format string, args ...any) {
	r.Diagnostics = append(r.Diagnostics, Errorf(RuleAnnotations, format, args...).Fix("%s", hint).At(at))
}

func (r *annotationReader) readFunc(f *llir.Func) {
	if f.CallingConv == enum.CallingConvPTXKernel {
		r.byFunc.Set(f, r.stated(f))
	}
	for a := range FuncAttrs(f.FuncAttrs) {
		var key, list string
		switch a := a.(type) {
		case llir.AttrString:
			key, list = string(a), "1"
		case llir.AttrPair:
			key, list = a.Key, a.Value
		}
		key, ok := strings.CutPrefix(key, "nvvm.")
		if !ok {
			continue
		}
		axes := []string{""}
		switch key {
		case "maxntid", "reqntid":
			axes = []string{"x", "y", "z"}
		case "cluster_dim":
			axes = []string{"_x", "_y", "_z"}
		}
		for i, text := range strings.Split(list, ",") {
			n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
			if err != nil || i >= len(axes) {
				r.report(f, `write it like "nvvm.maxntid"="256,1,1"`, "attribute nvvm.%s has the malformed value %q", key, list)
				break
			}
			r.set(f, f, key+axes[i], int(n))
		}
	}
}

func (r *annotationReader) readTuple(t *metadata.Tuple) {
	const form = `write it like !{ptr @k, !"kernel", i32 1}`
	if len(t.Fields) == 0 || IsNil(t.Fields[0]) || t.Fields[0] == metadata.Field(metadata.Null) {
		return // left behind by an optimiser that deleted the symbol
	}
	symbol, _ := t.Fields[0].(value.Value)
	if cast, ok := symbol.(*constant.ExprBitCast); ok {
		symbol = cast.From
	}
	if len(t.Fields)%2 == 0 {
		r.report(t, form, "an annotation is a symbol followed by pairs of key and value")
		return
	}
	for pair := range slices.Chunk(t.Fields[1:], 2) {
		key, isString := pair[0].(*metadata.String)
		number, _ := pair[1].(value.Value)
		n, isNumber := IntValue(number)
		switch {
		case isString && slices.Contains(hintKeys, key.Value):
		case isString && key.Value == "grid_constant":
			r.readGridConstants(t, symbol, pair[1])
		case !isString || !isNumber:
			r.report(t, form, "an annotation's keys are strings and its values are integers")
		default:
			r.set(t, symbol, key.Value, int(n))
		}
	}
}

func (r *annotationReader) set(at Node, symbol value.Value, key string, n int) {
	f, _ := symbol.(*llir.Func)
	k := r.stated(f)
	if g, ok := symbol.(*llir.Global); ok && slices.Contains(globalMarks, key) {
		r.Marks[g] = key
		return
	}
	if k == nil {
		r.report(at, "name a function of this module", "annotation %q is on %s, which cannot have it", key, Describe(symbol))
		return
	}
	var field *int
	if i := slices.Index(boundKeys[:], key); i >= 0 {
		field = boundFields(&k.Bounds)[i]
	}
	switch {
	case key == "kernel" && n == 1:
		r.byFunc.Set(f, k)
	case key == "kernel" && n == 0:
	case key == "kernel":
		r.report(at, "use i32 1", `annotation "kernel" has the value %d`, n)
	case field == nil:
		known := append(slices.Clone(boundKeys[:]), "kernel")
		r.report(at, suggest.Hint(key, slices.Values(known), "the keys are "+strings.Join(known, ", ")),
			"unknown annotation %q on %s: back ends would ignore it", key, Describe(f))
	case *field != 0 && *field != n:
		r.report(at, "keep one of them", "%s of %s is given as both %d and %d", key, Describe(f), *field, n)
	default:
		*field, k.BoundsAt = n, at
	}
}
