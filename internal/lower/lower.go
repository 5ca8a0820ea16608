// Package lower translates a checked program into a module that every back end of a
// dialect compiles, and compiles to the same results. passes.go lists all that it does.
//
// Its work is of three kinds, and each file is named for one:
//
//   - legalize: say the same in words that the dialect has.
//   - expand: spell out what no back end has.
//   - avoid: steer round a bug, which package workaround describes.
//
// It builds a new module and never writes to its input. Lowering its own output changes nothing.
package lower

import (
	"sync"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/gonvvm/gonvvm/internal/base/fastmap"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check"
	"github.com/gonvvm/gonvvm/internal/check/typecheck"
	"github.com/gonvvm/gonvvm/internal/llvm/debuginfo"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/lower/hoist"
	"github.com/gonvvm/gonvvm/internal/ptx/checks"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Config is all that the output depends on, besides the program.
type Config struct {
	Dialect Dialect
	// Backend is the one compiler that will read the module, if that is known.
	Backend intrinsics.Backends
	// FlushToZero marks every function as flushing subnormal floats.
	FlushToZero bool
	// FlushLibdevice is set if a module that is linked with this one has the flag for that.
	FlushLibdevice bool
	// KeepEntries lists the kernels and the visible variables in llvm.used, without
	// which link-time optimisation removes them.
	KeepEntries bool
	// LineInfo gives each function and instruction the position of its source.
	LineInfo bool
	// Debug adds to that the variables, types and scopes.
	Debug bool
	// RelaxAtomics takes the ordering and scope from each atomicrmw and cmpxchg that has LLVM's defaults.
	RelaxAtomics bool
	Hide         Hide
	Checks       Checks
}

// Hide names the work-arounds that cost so much that they wait until a first compile has shown the need.
type Hide struct {
	Lanes     bool // [workaround.UnpackedSum]
	Addresses bool // [workaround.SpeculatedLoad]
	Zeros     bool // [workaround.ChosenZero]
	Splits    int  // [workaround.ReportedSplit]; up to SplitsBarred
	// Callees has those of Module.PointerCallees that were not inlined, with spaces between them; see [workaround.PropagatedAlignment].
	Callees string
}

// Module is the result of lowering.
type Module struct {
	*ll.Lowered
	// MinPTX is the least PTX version that the code needs on its target.
	MinPTX target.PTX
	// Libdevice is set if the module calls libdevice.
	Libdevice bool
	// Unportable lists the calls that some back ends of the dialect lack.
	Unportable []Call
	// PointerCallees names the called functions that return pointers, if a work-around needs to know.
	PointerCallees []string
	// OrdersZero is set if Hide.Zeros has something to hide.
	OrdersZero bool
	// Located names the functions that have line info.
	Located []string
	// Functions names the function of the source that each of their places is in.
	Functions map[ll.Pos]string
	// Failures is the module's part of the table of checks.
	Failures checks.Unit
}

// Call is the first call of an intrinsic, in the source module.
type Call struct {
	At    ll.Node
	Entry *intrinsics.Intrinsic
}

// lowering is the state that the passes share.
type lowering struct {
	*Module
	Config
	Target      target.Arch
	source      *check.Facts
	backEnds    intrinsics.Backends
	workarounds workaround.Set

	onSource      rewriter[llir.Instruction]
	onInstruction rewriter[llir.Instruction]
	onIntrinsic   rewriter[operation]

	checker typecheck.Checker
	// Inlining can bring the parts of a pattern together from different functions, so some rewrites
	// survey the whole source, when they first need to.
	activeMask      func() activeMaskSurvey
	subwordAtomic   func() bool
	constantAddress func() bool
	// symbols maps the source's globals, functions and aliases to their replacements.
	symbols fastmap.Objects[constant.Constant]
	// functions holds each replacement without the cast that symbols may have around it.
	functions fastmap.Objects[*llir.Func]
	carriers  map[types.Type]types.Type // see passed
	fillings  map[types.Type]types.Type // see filled
	paddings  map[int]types.Type
	nodes     map[*metadata.Tuple]*metadata.Tuple // see rebuilt
	builtins  map[string]*llir.Func
	declared  map[*typecheck.Overload]*llir.Func // the same, without spelling the name
	// flushesLibdevice is set if libdevice flushes subnormals, but the back end is not told so.
	flushesLibdevice bool

	// These spare the later passes a search of the new module.
	emitted  opSet
	hasByVal bool
	promises bool // some parameter or argument is noalias
	named    bool // some result has a name

	reporter *reporter // nil unless failed checks are reported
	plans    map[*llir.Func]hoist.Plan

	at any // the source node being lowered
	// sources maps new functions and instructions to the source's, for line info.
	sources   map[any]any
	homes     []*home // of the variables, for debug info
	describer debuginfo.Describer
	operands  []*value.Value               // a buffer
	values    fastmap.Objects[value.Value] // of the current body, from the source's to ours
}

// Run lowers p.
func Run(p *check.Program, cfg Config) *Module {
	cfg.LineInfo = cfg.LineInfo || cfg.Debug
	l := &lowering{
		Config: cfg, Target: p.Target, source: p.Facts, backEnds: cfg.Dialect.Backends(),
		carriers: map[types.Type]types.Type{}, fillings: map[types.Type]types.Type{}, paddings: map[int]types.Type{},
		builtins: map[string]*llir.Func{}, declared: map[*typecheck.Overload]*llir.Func{}, sources: map[any]any{},
		nodes: map[*metadata.Tuple]*metadata.Tuple{},

		flushesLibdevice: !cfg.FlushToZero && (cfg.FlushLibdevice || ll.FlushesLibdevice(p.Module)),
	}
	l.activeMask, l.subwordAtomic = sync.OnceValue(l.surveyActiveMask), sync.OnceValue(l.hasSubwordAtomic)
	l.constantAddress = sync.OnceValue(l.hasConstantAddress)
	l.workarounds = workaround.For(l.backEnds, p.Target)
	l.onSource, l.onInstruction, l.onIntrinsic = newRewriter(l, sourceRewrites), newRewriter(l, instructionRewrites), newRewriter(l, intrinsicRewrites)
	l.Module = &Module{MinPTX: p.Target.MinPTX(), Lowered: &ll.Lowered{
		Module: new(llir.Module), LLVM7: cfg.Dialect == NVVM7,
		Speller: ll.Speller{Opaque: cfg.Dialect == Opaque, Carriers: true, CarryHalf: l.avoids(workaround.HalfAsI16), Struct: structNamer()},
	}}
	for _, pass := range passes {
		if l.takes(pass.step) {
			pass.run(l)
		}
	}
	return l.Module
}

func (l *lowering) avoids(w *workaround.Workaround) bool { return l.workarounds.Has(w) }

// llvm7 reports whether a back end of the dialect knows nothing newer.
func (l *lowering) llvm7() bool { return l.backEnds&intrinsics.LibNVVM7 != 0 }
