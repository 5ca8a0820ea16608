package catalog

import (
	"strings"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Note is what a survey cannot find out about an entry.
type Note struct {
	// Call names an entry with the same signature that serves in its place.
	Call string
	// Below, if set, limits Call to the targets that do not have this one.
	Below target.Arch
	// Libdevice names the f64 function of libdevice; the f32 one adds an "f".
	Libdevice string
	// Expanded is set when lowering spells the operation out in plain IR.
	Expanded bool
	// Inline is set when the PTX form is used even for back ends that know the call.
	Inline bool
}

// Replaces reports whether the note leaves no use for a PTX form.
func (n Note) Replaces() bool { return n.Call != "" && n.Below == 0 || n.Libdevice != "" || n.Expanded }

// notes name entries without "llvm.". The first that matches counts, and "@" stands for its name.
var notes = [...]struct {
	names string
	Note
}{
	{"nvvm.fabs nvvm.fabs.ftz nvvm.ex2.approx nvvm.ex2.approx.ftz nvvm.abs.i nvvm.abs.ll nvvm.clz.* nvvm.popc.ll nvvm.h2f", Note{Expanded: true}},
	{"nvvm.shfl.sync.i32 nvvm.vote.sync nvvm.reflect nvvm.texsurf.handle", Note{Expanded: true}},
	{"nvvm.ldg.global.?", Note{Expanded: true}}, // as an invariant load, which suits every type
	{"nvvm.max.i nvvm.max.ll", Note{Call: "llvm.smax"}},
	{"nvvm.min.i nvvm.min.ll", Note{Call: "llvm.smin"}},
	{"nvvm.max.ui nvvm.max.ull", Note{Call: "llvm.umax"}},
	{"nvvm.min.ui nvvm.min.ull", Note{Call: "llvm.umin"}},
	{"nvvm.brev32 nvvm.brev64", Note{Call: "llvm.bitreverse"}},
	{"nvvm.popc.i", Note{Call: "llvm.ctpop"}},
	{"nvvm.barrier.cta.sync.all", Note{Call: "llvm.nvvm.barrier.sync"}},
	{"nvvm.barrier.cta.sync.count", Note{Call: "llvm.nvvm.barrier.sync.cnt"}},
	// A try may give up at any time, so one that never waits is a try too.
	{"nvvm.mbarrier.try.wait.parity.scope.cta.space.cta",
		Note{Call: "llvm.nvvm.mbarrier.test.wait.parity.scope.cta.space.cta", Below: target.SM90, Inline: true}},
	// The optimisers take these for free to move, although a whole warp runs them together.
	{"nvvm.mma.* nvvm.wmma.* nvvm.ldmatrix.* nvvm.stmatrix.*", Note{Inline: true}},
	// Typed back ends want a pointer to i64 here.
	{"nvvm.*mbarrier.*", Note{Inline: true}},
	// Older optimisers make plain casts of these, which do not saturate.
	{"nvvm.[fd]2i.rz nvvm.[fd]2ui.rz nvvm.[fd]2ll.rz nvvm.[fd]2ull.rz", Note{Inline: true}},
	{"nvvm.* debugtrap", Note{}},

	{"__nv_fast_tanhf", Note{Inline: true}}, // libdevice calls an intrinsic that only libNVVM knows
	{"__nv_*", Note{}},

	{"exp exp2 exp10 log log2 log10 pow powi ldexp sin cos tan asin acos atan atan2 sinh cosh tanh", Note{Libdevice: "__nv_@"}},
	{"roundeven", Note{Call: "llvm.rint"}},
	{"minimumnum", Note{Call: "llvm.minnum"}},
	{"maximumnum", Note{Call: "llvm.maxnum"}},
	{"memcpy.inline", Note{Call: "llvm.memcpy"}},
	{"memset.inline", Note{Call: "llvm.memset"}},
}

// NoteOn returns the note on the entry with the given full name.
func NoteOn(name string) Note {
	name = strings.TrimPrefix(name, "llvm.")
	for _, n := range &notes {
		if Match(n.names, name) {
			n.Libdevice = strings.ReplaceAll(n.Libdevice, "@", name)
			return n.Note
		}
	}
	return Note{Expanded: true} // the other generic intrinsics
}
