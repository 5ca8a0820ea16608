package ptx

import (
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// The targets of instructions that no plain architecture has.
const (
	hopperAndLater = "90a@80,100f@88,100a@86,101f@88,101a@86,120f@88,120a@87"
	tensorMemory   = "100f@88,100a@86,101f@88,101a@86"
)

// mnemonics lists PTX words that are newer than the oldest target. A word matches
// as a whole run of dot-separated parts. Where What has several, the mnemonic has them all.
var mnemonics = [...]catalog.Need{
	{What: "shfl.sync", PTX: 60},
	{What: "vote.sync", PTX: 60},
	{What: "bar.warp.sync", PTX: 60},
	{What: "barrier", PTX: 60},
	{What: "barrier.cta", PTX: 78},
	{What: "bar.cta", PTX: 78},
	{What: "fns", PTX: 60},
	{What: "activemask", PTX: 62},
	{What: "%dynamic_smem_size", PTX: 41},
	{What: "%total_smem_size", PTX: 41},
	{What: "%aggr_smem_size", Arch: target.SM90, PTX: 81},
	{What: "%reserved_smem_offset_begin", Arch: target.SM80, PTX: 76},
	{What: "%reserved_smem_offset_end", Arch: target.SM80, PTX: 76},
	{What: "%reserved_smem_offset_cap", Arch: target.SM80, PTX: 76},
	{What: "%reserved_smem_offset_0", Arch: target.SM80, PTX: 76},
	{What: "%reserved_smem_offset_1", Arch: target.SM80, PTX: 76},
	{What: "%current_graph_exec", PTX: 80},
	{What: "lop3", PTX: 43},
	{What: "lop3.or", Arch: target.SM70, PTX: 82},
	{What: "lop3.and", Arch: target.SM70, PTX: 82},
	{What: "alloca", Arch: target.SM52, PTX: 73},
	{What: "stacksave", Arch: target.SM52, PTX: 73},
	{What: "stackrestore", Arch: target.SM52, PTX: 73},
	{What: "atom f16x2", Arch: target.SM60, PTX: 62},
	{What: "red f16x2", Arch: target.SM60, PTX: 62},
	{What: "atom f16", Arch: target.SM70, PTX: 63},
	{What: "red f16", Arch: target.SM70, PTX: 63},
	{What: "atom b16", Arch: target.SM70, PTX: 63},
	{What: "dp4a", Arch: target.SM61},
	{What: "dp2a", Arch: target.SM61},
	{What: "match", Arch: target.SM70},
	{What: "cvta param", Arch: target.SM70, PTX: 77},
	{What: "isspacep.param", Arch: target.SM70, PTX: 77},
	{What: "param::entry", PTX: 83},
	{What: "param::func", PTX: 83},
	{What: "mmio", Arch: target.SM70, PTX: 82},
	{What: "b128", Arch: target.SM70, PTX: 83},
	{What: "b128 sys", Arch: target.SM70, PTX: 84},
	{What: "atom b128", Arch: target.SM90, PTX: 83},
	{What: "fence", Arch: target.SM70},
	{What: "proxy.alias", Arch: target.SM60, PTX: 75},
	{What: "nanosleep", Arch: target.SM70, PTX: 63},
	{What: "wmma", Arch: target.SM70, PTX: 63},
	{What: "mma", Arch: target.SM70, PTX: 65},
	{What: "mma.sync.aligned.m8n8k128", Arch: target.SM75, PTX: 70},
	{What: "and.popc", Arch: target.SM80, PTX: 71},
	{What: "cvt.pack", Arch: target.SM72, PTX: 65},
	{What: "L2::cache_hint", Arch: target.SM80, PTX: 74},
	{What: "L2::64B", Arch: target.SM75, PTX: 74},
	{What: "L2::128B", Arch: target.SM75, PTX: 74},
	{What: "L2::256B", Arch: target.SM80, PTX: 74},
	{What: "L1::no_allocate", Arch: target.SM70, PTX: 74},
	{What: "L1::evict_first", Arch: target.SM70, PTX: 74},
	{What: "L1::evict_last", Arch: target.SM70, PTX: 74},
	{What: "L1::evict_normal", Arch: target.SM70, PTX: 74},
	{What: "L1::evict_unchanged", Arch: target.SM70, PTX: 74},
	{What: "prefetch L2::evict_last", Arch: target.SM80, PTX: 74},
	{What: "L2::evict_normal", Arch: target.SM80, PTX: 74},
	{What: "discard", Arch: target.SM80, PTX: 74},
	{What: "createpolicy", Arch: target.SM80, PTX: 74},
	{What: "shared::cta", PTX: 78},
	{What: "bmsk", Arch: target.SM70, PTX: 76},
	{What: "szext", Arch: target.SM70, PTX: 76},
	{What: "ldmatrix", Arch: target.SM75, PTX: 65},
	{What: "movmatrix", Arch: target.SM75, PTX: 78},
	{What: "tanh.approx", Arch: target.SM75, PTX: 70},
	{What: "ex2.approx.f16", Arch: target.SM75, PTX: 70},
	{What: "ex2.approx.f16x2", Arch: target.SM75, PTX: 70},
	{What: "m16n8k16", Arch: target.SM80},
	{What: "redux.sync", Arch: target.SM80},
	{What: "cp.async", Arch: target.SM80},
	{What: "mbarrier", Arch: target.SM80},
	{What: "test_wait.parity", Arch: target.SM80, PTX: 71},
	{What: "mbarrier acquire", Arch: target.SM80, PTX: 80},
	{What: "mbarrier release", Arch: target.SM80, PTX: 80},
	{What: "mbarrier cta", Arch: target.SM80, PTX: 80},
	{What: "mbarrier cluster", Arch: target.SM90, PTX: 80},
	{What: "mbarrier shared::cluster", Arch: target.SM90, PTX: 80},
	{What: "test_wait relaxed", Arch: target.SM90, PTX: 86},
	{What: "try_wait relaxed", Arch: target.SM90, PTX: 86},
	{What: "mbarrier.arrive relaxed", Arch: target.SM90, PTX: 86},
	{What: "mbarrier.arrive_drop relaxed", Arch: target.SM90, PTX: 86},
	{What: "mma.sp", Arch: target.SM80, PTX: 71},
	{What: "sp::ordered_metadata", Arch: target.SM80, PTX: 85},
	{What: "cvt.f32.bf16", Arch: target.SM80, PTX: 71},
	{What: "xorsign", Arch: target.SM86, PTX: 72},
	{What: "satfinite.f16", PTX: 81},
	{What: "satfinite.f16x2", Arch: target.SM80, PTX: 81},
	{What: "satfinite.bf16x2", Arch: target.SM80, PTX: 81},
	{What: "satfinite.tf32", Arch: target.SM80, PTX: 81},
	{What: "satfinite.bf16", Arch: target.SM80, PTX: 81},
	{What: "e4m3x2", Arch: target.SM89, PTX: 81},
	{What: "e5m2x2", Arch: target.SM89, PTX: 81},
	{What: "mma e4m3", Arch: target.SM89, PTX: 84},
	{What: "mma m16n8k16 e4m3", Arch: target.SM89, PTX: 87},
	{What: "mma f16.e4m3", Arch: target.SM89, PTX: 87},
	{What: "mma e5m2", Arch: target.SM89, PTX: 84},
	{What: "mma m16n8k16 e5m2", Arch: target.SM89, PTX: 87},
	{What: "mma f16.e5m2", Arch: target.SM89, PTX: 87},
	{What: "s16x2", Arch: target.SM90, PTX: 80},
	{What: "u16x2", Arch: target.SM90, PTX: 80},
	{What: "relu.s32", Arch: target.SM90, PTX: 80},
	{What: "oob", Arch: target.SM90, PTX: 81},
	{What: "atom v2", Arch: target.SM90, PTX: 81},
	{What: "atom v4", Arch: target.SM90, PTX: 81},
	{What: "atom v8", Arch: target.SM90, PTX: 81},
	{What: "red v2", Arch: target.SM90, PTX: 81},
	{What: "red v4", Arch: target.SM90, PTX: 81},
	{What: "red v8", Arch: target.SM90, PTX: 81},
	{What: "stmatrix", Arch: target.SM90},
	{What: "mapa", Arch: target.SM90},
	{What: "griddepcontrol", Arch: target.SM90},
	{What: "barrier.cluster", Arch: target.SM90},
	{What: "arrive.relaxed", Arch: target.SM90, PTX: 80},
	{What: "arrive.release", Arch: target.SM80, PTX: 80},
	{What: "wait.acquire", Arch: target.SM90, PTX: 80},
	{What: "shared::cluster", Arch: target.SM90},
	{What: "mbarrier.try_wait", Arch: target.SM90},
	{What: "expect_tx", Arch: target.SM90, PTX: 80},
	{What: "complete_tx", Arch: target.SM90, PTX: 80},
	{What: "cp.async.bulk", Arch: target.SM90, PTX: 80},
	{What: "cp.async.bulk shared::cta.global", Arch: target.SM90, PTX: 86},
	{What: "cp.reduce.async.bulk", Arch: target.SM90, PTX: 80},
	{What: "fence.proxy.async", Arch: target.SM90, PTX: 80},
	{What: "fence.mbarrier_init", Arch: target.SM90, PTX: 80},
	{What: "fence sync_restrict::shared::cluster", Arch: target.SM90, PTX: 86},
	{What: "fence sync_restrict::shared::cta", Arch: target.SM90, PTX: 86},
	{What: "tensormap::generic", Arch: target.SM90, PTX: 83},
	{What: "prefetch tensormap", Arch: target.SM90, PTX: 80},
	{What: "elect.sync", Arch: target.SM90, PTX: 80},
	{What: "st.async", Arch: target.SM90, PTX: 81},
	{What: "red.async", Arch: target.SM90, PTX: 81},
	{What: "multimem", Arch: target.SM90, PTX: 81},
	{What: "tensormap.replace", Arch: target.SM90a, PTX: 83, Targets: hopperAndLater},
	{What: "setmaxnreg", Arch: target.SM90a, PTX: 80, Targets: hopperAndLater},
	{What: "wgmma", Arch: target.SM90a, PTX: 80},
	{What: "wgmma sp", Arch: target.SM90a, PTX: 82},
	{What: "wgmma s8 u8", Arch: target.SM90a, PTX: 84},
	{What: "v8.b32", Arch: target.SM100, PTX: 88},
	{What: "v8.u32", Arch: target.SM100, PTX: 88},
	{What: "v8.s32", Arch: target.SM100, PTX: 88},
	{What: "v8.f32", Arch: target.SM100, PTX: 88},
	{What: "v4.b64", Arch: target.SM100, PTX: 88},
	{What: "v4.u64", Arch: target.SM100, PTX: 88},
	{What: "v4.s64", Arch: target.SM100, PTX: 88},
	{What: "v4.f64", Arch: target.SM100, PTX: 88},
	{What: "cvt.rs", Arch: target.SM100, PTX: 87},
	{What: "tcgen05", Arch: target.SM100f, PTX: 86, Targets: tensorMemory},
}

// NeedOf returns what inline PTX needs, as far as its mnemonics and constraints tell.
// What names the one that needs the newest architecture.
func NeedOf(text, constraints string) catalog.Need {
	var need catalog.Need
	for item := range strings.SplitSeq(constraints, ",") {
		if strings.TrimLeft(item, "=&") == "q" {
			need = catalog.Need{What: "an operand of 128 bits in inline PTX", Arch: target.SM70, PTX: 83}
		}
	}
	for _, word := range Words(text) {
		if !strings.ContainsAny(word, ".%") {
			continue // a register or a label, whatever it is called
		}
		for i := range mnemonics {
			m := &mnemonics[i]
			if !hasParts(word, m.What) {
				continue
			}
			need.PTX = max(need.PTX, m.PTX)
			if narrower := need.Targets != "" && m.Targets == ""; m.Arch > need.Arch || m.Arch == need.Arch && narrower {
				need.What, need.Arch, need.Targets = "the PTX instruction "+word, m.Arch, m.Targets
			}
		}
	}
	return need
}

func hasParts(word, parts string) bool {
	for part := range strings.SplitSeq(parts, " ") {
		if !HasPart(word, part) {
			return false
		}
	}
	return true
}
