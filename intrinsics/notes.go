package intrinsics

import (
	"path"
	"strings"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

const (
	llc19on     = LLC19 | LLC22
	everyLLC    = LLC14 | LLC16 | llc19on
	libNVVM     = NVVM7 | NVVMModern
	everyone    = everyLLC | libNVVM
	allButNVVM7 = everyone &^ NVVM7
)

// A note adds to a group of signatures what LLVM's definitions do not say.
type note struct {
	// names are patterns for path.Match, without the table's prefix.
	names   string
	arch    target.Arch
	ptx     target.PTX
	retired target.Arch
	readers Readers
	effects Effects
	// In a portable form, "@" stands for what the pattern's "*" matched.
	portable Portable
}

var genericNotes = [...]note{
	{names: "sqrt fma fmuladd fabs copysign floor ceil trunc rint nearbyint minnum maxnum", readers: everyone},
	{names: "ctpop ctlz cttz bitreverse bswap fshl fshr *.with.overflow", readers: everyone},
	{names: "memcpy memmove memset assume expect trap", readers: everyone},
	{names: "abs smax smin umax umin *.sat round", readers: allButNVVM7, portable: Portable{Expanded: true}},
	{names: "exp exp2 exp10 log log2 log10 pow powi ldexp sin cos tan asin acos atan atan2 sinh cosh tanh",
		portable: Portable{Libdevice: "__nv_@"}},
	{names: "roundeven", portable: Portable{Call: "llvm.rint"}},
	{names: "minimumnum", portable: Portable{Call: "llvm.minnum"}},
	{names: "maximumnum", portable: Portable{Call: "llvm.maxnum"}},
	{names: "*.inline", portable: Portable{Call: "llvm.@"}},
	{names: "debugtrap", portable: Portable{PTX: "brkpt;"}},
	{names: "*", portable: Portable{Expanded: true}},
}

var libdeviceNotes = [...]note{
	{names: "__nv_fast_tanhf", arch: target.SM75, ptx: 70, portable: Portable{PTX: "tanh.approx.f32 $0, $1;"}},
	{names: "*", readers: everyone},
}

var registerNotes = [...]note{
	{names: "tid.[xyz] laneid lanemask.* warpid clock clock64", readers: everyone, effects: PerThread},
	{names: "ntid.[xyz] ctaid.[xyz] nctaid.[xyz] warpsize nwarpid smid nsmid gridid", readers: everyone},
	{names: "globaltimer", readers: llc19on | NVVMModern, effects: PerThread, portable: Portable{PTX: "mov.u64 $0, %@;"}},
	{names: "globaltimer.lo", readers: LLC22, effects: PerThread, portable: Portable{PTX: "mov.u32 $0, %globaltimer_lo;"}},
	{names: "dynamic_smem_size total_smem_size", ptx: 41, readers: LLC22, portable: Portable{PTX: "mov.u32 $0, %@;"}},
	{names: "clusterid.[xyz] nclusterid.[xyz]", arch: target.SM90, ptx: 78, readers: llc19on | NVVMModern,
		portable: Portable{PTX: "mov.u32 $0, %@;"}},
	{names: "cluster.*[^w]", arch: target.SM90, ptx: 78, readers: llc19on | NVVMModern,
		portable: Portable{PTX: "mov.u32 $0, %cluster_@;"}},
}

// These wrap an instruction that reads an operand as predicate p, or sets p.
const (
	predicate1 = "{ .reg .pred p; setp.ne.u32 p, $1, 0; "
	predicate2 = "{ .reg .pred p; setp.ne.u32 p, $2, 0; "
	predicate3 = "{ .reg .pred p; setp.ne.u32 p, $3, 0; "
	boolResult = " selp.u32 $0, 1, 0, p; }"
)

var nvvmNotes = [...]note{
	{names: "barrier0 barrier0.*", readers: everyone, effects: SyncsBlock},
	// Some readers want a constant here, and libNVVM gives "barrier" another meaning.
	{names: "bar.sync barrier.n", readers: LLC22, effects: SyncsBlock, portable: Portable{PTX: "bar.sync $0;"}},
	{names: "barrier", readers: everyLLC, portable: Portable{PTX: "bar.sync $0, $1;"}},
	{names: "barrier.sync barrier.sync.cnt", ptx: 60, readers: everyone},
	{names: "barrier.cta.sync.aligned.all", readers: LLC22, effects: SyncsBlock, portable: Portable{PTX: "bar.sync $0;"}},
	{names: "barrier.cta.sync.aligned.count", readers: LLC22, portable: Portable{PTX: "bar.sync $0, $1;"}},
	{names: "barrier.cta.sync.all", ptx: 60, readers: LLC22, portable: Portable{Call: "llvm.nvvm.barrier.sync"}},
	{names: "barrier.cta.sync.count", ptx: 60, readers: LLC22, portable: Portable{Call: "llvm.nvvm.barrier.sync.cnt"}},
	{names: "barrier.cta.arrive.aligned.count", readers: LLC22, portable: Portable{PTX: "bar.arrive $0, $1;"}},
	{names: "barrier.cta.arrive.count", ptx: 60, readers: LLC22, portable: Portable{PTX: "barrier.arrive $0, $1;"}},
	{names: "barrier.cta.red.popc.aligned.all", readers: LLC22, effects: SyncsBlock,
		portable: Portable{PTX: predicate2 + "bar.red.popc.u32 $0, $1, p; }"}},
	{names: "barrier.cta.red.*.aligned.all", readers: LLC22, effects: SyncsBlock,
		portable: Portable{PTX: predicate2 + "bar.red.@.pred p, $1, p;" + boolResult}},
	{names: "barrier.cta.red.popc.aligned.count", readers: LLC22, effects: PerThread,
		portable: Portable{PTX: predicate3 + "bar.red.popc.u32 $0, $1, $2, p; }"}},
	{names: "barrier.cta.red.*.aligned.count", readers: LLC22, effects: PerThread,
		portable: Portable{PTX: predicate3 + "bar.red.@.pred p, $1, $2, p;" + boolResult}},
	{names: "barrier.cta.red.popc.all", ptx: 60, readers: LLC22,
		portable: Portable{PTX: predicate2 + "barrier.red.popc.u32 $0, $1, p; }"}},
	{names: "barrier.cta.red.*.all", ptx: 60, readers: LLC22,
		portable: Portable{PTX: predicate2 + "barrier.red.@.pred p, $1, p;" + boolResult}},
	{names: "barrier.cta.red.popc.count", ptx: 60, readers: LLC22, effects: PerThread,
		portable: Portable{PTX: predicate3 + "barrier.red.popc.u32 $0, $1, $2, p; }"}},
	{names: "barrier.cta.red.*.count", ptx: 60, readers: LLC22, effects: PerThread,
		portable: Portable{PTX: predicate3 + "barrier.red.@.pred p, $1, $2, p;" + boolResult}},
	{names: "barrier.cluster.arrive barrier.cluster.wait", arch: target.SM90, ptx: 78, readers: llc19on | NVVMModern,
		portable: Portable{PTX: "@;"}},

	{names: "bar.warp.sync", ptx: 60, readers: everyone, effects: SyncsWarp},
	{names: "shfl.sync.*.?32 vote.*.sync", ptx: 60, readers: everyone, effects: SyncsWarp | PerThread},
	{names: "shfl.sync.*.?32p", ptx: 60, readers: everyLLC, effects: SyncsWarp | PerThread,
		portable: Portable{PTX: "{ .reg .pred p; shfl.sync.@.b32 $0|p, $3, $4, $5, $2; selp.u32 $1, 1, 0, p; }"}},
	{names: "shfl.sync.i32 vote.sync", ptx: 60, readers: libNVVM, effects: SyncsWarp | PerThread, portable: Portable{Expanded: true}},
	{names: "shfl.*.?32", retired: target.SM70, readers: everyLLC, effects: PerThread, portable: Portable{PTX: "shfl.@.b32 $0, $1, $2, $3;"}},
	{names: "vote.ballot", retired: target.SM70, readers: everyLLC, effects: PerThread,
		portable: Portable{PTX: predicate1 + "vote.ballot.b32 $0, p; }"}},
	{names: "vote.all vote.any vote.uni", retired: target.SM70, readers: everyLLC, effects: PerThread,
		portable: Portable{PTX: predicate1 + "@.pred p, p;" + boolResult}},
	{names: "match.any.sync.i32 match.all.sync.i32p", arch: target.SM70, ptx: 60, readers: everyone, effects: SyncsWarp | PerThread},
	{names: "match.any.sync.i64", arch: target.SM70, ptx: 60, readers: everyone &^ LLC14, effects: SyncsWarp | PerThread,
		portable: Portable{PTX: "match.any.sync.b64 $0, $2, $1;"}},
	{names: "redux.sync.add redux.sync.min redux.sync.max", arch: target.SM80, ptx: 70, readers: allButNVVM7,
		effects: SyncsWarp | PerThread | MaskLast, portable: Portable{PTX: "@.s32 $0, $1, $2;"}},
	{names: "redux.sync.u*", arch: target.SM80, ptx: 70, readers: allButNVVM7,
		effects: SyncsWarp | PerThread | MaskLast, portable: Portable{PTX: "redux.sync.@.u32 $0, $1, $2;"}},
	{names: "redux.sync.and redux.sync.or redux.sync.xor", arch: target.SM80, ptx: 70, readers: allButNVVM7,
		effects: SyncsWarp | PerThread | MaskLast, portable: Portable{PTX: "@.b32 $0, $1, $2;"}},
	{names: "activemask", ptx: 62, readers: llc19on, effects: PerThread, portable: Portable{PTX: "activemask.b32 $0;"}},
	{names: "nanosleep", arch: target.SM70, ptx: 63, readers: llc19on, portable: Portable{PTX: "nanosleep.u32 $0;"}},
	{names: "exit", readers: llc19on | libNVVM, portable: Portable{PTX: "exit;"}},

	{names: "fabs fabs.ftz ex2.approx ex2.approx.ftz abs.i abs.ll clz.* popc.ll h2f", portable: Portable{Expanded: true}},
	{names: "max.i max.ll", portable: Portable{Call: "llvm.smax"}},
	{names: "min.i min.ll", portable: Portable{Call: "llvm.smin"}},
	{names: "max.ui max.ull", portable: Portable{Call: "llvm.umax"}},
	{names: "min.ui min.ull", portable: Portable{Call: "llvm.umin"}},
	{names: "brev32 brev64", portable: Portable{Call: "llvm.bitreverse"}},
	{names: "popc.i", portable: Portable{Call: "llvm.ctpop"}},
	{names: "membar.*", readers: everyone},
	{names: "ldg.global.?", portable: Portable{Expanded: true}}, // as an invariant load, which suits every type
	{names: "atomic.load.add.f32 atomic.load.inc.32 atomic.load.dec.32", readers: everyone, effects: PerThread},
	{names: "atomic.load.add.f64", arch: target.SM60, readers: everyone, effects: PerThread},
	{names: "isspacep.global isspacep.shared isspacep.local isspacep.const", readers: everyone},

	{names: "sin.approx*.f cos.approx*.f ex2.approx*.f lg2.approx*.f sqrt.approx*.f div.approx*.f rsqrt.approx.[fd]", readers: everyone},
	{names: "sqrt.r[nzmp].[fd] rcp.r[nzmp].[fd] div.r[nzmp].[fd] add.r[nzmp].[fd] mul.r[nzmp].[fd] fma.r[nzmp].[fd]", readers: everyone},
	{names: "fabs.[fd] fabs.ftz.f fmin.[fd] fmax.[fd] floor.[fd] ceil.[fd] trunc.[fd] saturate.f d2f.r[nzmp]", readers: everyone},
	{names: "mulhi.i mulhi.ui mulhi.ll mulhi.ull mul24.* sad.i sad.ui prmt", readers: everyone},
}

// annotate applies the first note that names the entry.
func annotate(in *Intrinsic) {
	name, notes := strings.TrimPrefix(in.Name, "llvm."), genericNotes[:]
	if in.IsLibdevice() {
		notes = libdeviceNotes[:]
	} else if rest, ok := strings.CutPrefix(name, "nvvm.read.ptx.sreg."); ok {
		name, notes = rest, registerNotes[:]
	} else if rest, ok := strings.CutPrefix(name, "nvvm."); ok {
		name, notes = rest, nvvmNotes[:]
	}
	for i := range notes {
		if matched, ok := notes[i].match(name); ok {
			notes[i].apply(in, matched)
			return
		}
	}
	in.Readers = LLC22 // where the signature came from
	if in.Effects != 0 {
		in.Effects |= PerThread
	}
}

// match returns the part of name that "@" stands for: from the pattern's "*" up
// to the literal text after it, or all of name if there is no "*".
func (n *note) match(name string) (matched string, ok bool) {
	for pattern := range strings.FieldsSeq(n.names) {
		if ok, _ := path.Match(pattern, name); !ok { // the patterns are well formed
			continue
		}
		before, after, wild := strings.Cut(pattern, "*")
		if !wild {
			return name, true
		}
		matched = strings.TrimPrefix(name, before)
		if strings.HasPrefix(after, ".") {
			matched, _, _ = strings.Cut(matched, ".")
		}
		return matched, true
	}
	return "", false
}

func (n *note) apply(in *Intrinsic, matched string) {
	in.MinArch, in.MinPTX, in.RetiredAt = n.arch, n.ptx, n.retired
	in.Readers, in.Established = n.readers, true
	in.Effects |= n.effects
	in.Portable = n.portable
	for _, text := range []*string{&in.Portable.Call, &in.Portable.Libdevice, &in.Portable.PTX} {
		*text = strings.ReplaceAll(*text, "@", matched)
	}
}
