// Package lower translates a well-formed module into one that every reader of a
// dialect compiles, and compiles to the same results.
//
// It builds a new module and never writes to its input. Each instruction is
// copied and offered to the rules in rewrite.go; what a rule emits is offered to
// them again, so rules compose: exp on a vector of half becomes one call for each
// lane, each of those a call on float, and each of those a call of libdevice.
//
// Lowering its own output changes nothing.
package lower

import (
	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/fastmap"
	"github.com/gonvvm/gonvvm/internal/ll"
	"github.com/gonvvm/gonvvm/internal/typecheck"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Dialect is a contract with a set of readers.
type Dialect uint8

// The dialects.
const (
	NVVM7 Dialect = iota + 1
	Typed
	Opaque

	// The others exist for bitcode, whose pointers are always typed.

	// Universal keeps to LLVM 7, and to the intrinsics that every reader knows.
	Universal
	// Modern is Opaque with typed pointers, which its readers upgrade themselves.
	Modern
)

// Readers returns the compilers that must accept the dialect.
func (d Dialect) Readers() intrinsics.Backends {
	const opaque = intrinsics.LLC16 | intrinsics.LLC19 | intrinsics.LLC22 | intrinsics.LibNVVMModern
	return [...]intrinsics.Backends{
		NVVM7: intrinsics.LibNVVM7, Typed: opaque | intrinsics.LLC14, Opaque: opaque,
		Universal: opaque | intrinsics.LLC14 | intrinsics.LibNVVM7, Modern: opaque,
	}[d]
}

// Config is all that the output depends on, besides the module.
type Config struct {
	Dialect Dialect
	Arch    target.Arch
	// FlushToZero marks every function as flushing subnormal floats.
	FlushToZero bool
	// FlushLibdevice is set if a module that is linked with this one has the flag for that.
	FlushLibdevice bool
	// KeepEntries lists the kernels and the visible variables in llvm.used, without
	// which link-time optimisation removes them.
	KeepEntries bool
	// PosOf, if it is not nil, asks for line info and gives the position of a source node.
	PosOf func(ll.Node) Pos
}

// Module is the result of lowering. Every value in it has a name that is legal
// and unique, and every access states its alignment. The ID of a parameter, block or
// result is its index among those of its function, where casts that change nothing
// do not count.
type Module struct {
	*llir.Module
	Dialect Dialect
	// Speller says how to write the types; its output is part of the lowering.
	Speller ll.Speller

	// MinPTX is the least PTX version that the code needs on its target.
	MinPTX target.PTX
	// Libdevice is set if the module calls libdevice.
	Libdevice bool
	// Unportable lists the calls that some readers of the dialect lack.
	Unportable []Call
	// Lines is nil unless line info is asked for and a function has a body.
	Lines *Lines
}

// Call is the first call of an intrinsic, in the source module.
type Call struct {
	At    ll.Node
	Entry *intrinsics.Intrinsic
}

type lowering struct {
	*Module
	Config
	source  *llir.Module
	survey  *survey // see holds
	shifts  shifts
	checker typecheck.Checker
	// symbols maps the source's globals, functions and aliases to their replacements.
	symbols fastmap.Objects[constant.Constant]
	// functions holds each replacement without the cast that symbols may have around it.
	functions fastmap.Objects[*llir.Func]
	recursive fastmap.Objects[bool]     // see reentered
	carriers  map[types.Type]types.Type // see passed
	fillings  map[types.Type]types.Type // see filled
	paddings  map[int]types.Type
	builtins  map[string]*llir.Func
	declared  map[*typecheck.Overload]*llir.Func // the same, without spelling the name
	kernels   *ll.Annotations
	// flushesLibdevice is set if libdevice flushes subnormals, but the back end is not told so.
	flushesLibdevice bool
	hasByVal         bool
	promises         bool // some parameter or argument is noalias
	at               any  // the source node being lowered
	// sources maps new functions and instructions to the source's, for line info.
	sources  map[any]any
	operands []*value.Value               // a buffer
	values   fastmap.Objects[value.Value] // of the current body, from the source's to ours
	namer    namer
}

// Run lowers src, which must be well formed.
func Run(src *llir.Module, cfg Config) *Module {
	l := run(src, cfg, shifts{})
	if l.shifts.exposed && l.shifts.comparesWide { // rules emit both, so only now is it known
		l = run(src, cfg, shifts{hide: true})
	}
	return l.Module
}

func run(src *llir.Module, cfg Config, s shifts) *lowering {
	l := &lowering{
		Module: &Module{
			Module: new(llir.Module), Dialect: cfg.Dialect, MinPTX: cfg.Arch.MinPTX(),
			Speller: ll.Speller{Opaque: cfg.Dialect == Opaque, Carriers: true, CarryHalf: cfg.Dialect.Readers()&(intrinsics.LibNVVM7|intrinsics.LLC14) != 0, Struct: structNamer()},
		},
		Config:    cfg,
		shifts:    s,
		source:    src,
		recursive: reentered(src),
		carriers:  map[types.Type]types.Type{},
		fillings:  map[types.Type]types.Type{},
		paddings:  map[int]types.Type{},
		builtins:  map[string]*llir.Func{},
		declared:  map[*typecheck.Overload]*llir.Func{},
		kernels:   ll.ReadAnnotations(src),
		sources:   map[any]any{},

		flushesLibdevice: !cfg.FlushToZero && (cfg.FlushLibdevice || ll.FlushesLibdevice(src)),
	}
	l.namer.sp = l.Speller
	l.symbols.Grow(len(src.Funcs) + len(src.Globals))
	l.functions.Grow(len(src.Funcs))
	l.declareSymbols(src)
	for i, g := range src.Globals {
		l.initialize(g, l.Globals[i])
	}
	for _, f := range src.Funcs {
		if len(f.Blocks) > 0 {
			l.body(f)
		}
	}
	if l.promises {
		l.weakenNoAlias()
	}
	l.forbidSharedTables()
	l.inlineIntoPollers()
	l.finish(src)
	if l.PosOf != nil {
		l.addLines()
	}
	return l
}

func (l *lowering) llvm7() bool { return l.Config.Dialect.Readers()&intrinsics.LibNVVM7 != 0 }

// structNamer gives distinct structs distinct names, in order of first use.
func structNamer() func(*types.StructType) string {
	var names ll.Names
	given := map[*types.StructType]string{}
	return func(t *types.StructType) string {
		if _, ok := given[t]; !ok {
			given[t] = names.Take(localName(t.TypeName, "struct"), ".")
		}
		return given[t]
	}
}
