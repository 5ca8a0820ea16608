package ptx_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Each group holds instructions for which ptxas 12.9 takes no older target and no older version.
var oldest = []struct {
	arch         target.Arch
	version      target.PTX
	instructions string
}{
	{target.SM50, 78, "barrier.cta.sync 0; bar.cta.sync 0"},
	{target.SM52, 73, "stacksave.u64 l; stackrestore.u64 l"},
	{target.SM60, 62, "atom.add.noftz.f16x2 r, [l], r; red.add.noftz.f16x2 [l], r"},
	{target.SM70, 63, "atom.add.noftz.f16 h, [l], h; atom.cas.b16 h, [l], h, h"},
	{target.SM70, 74, "ld.global.L1::evict_normal.b32 r, [l]; ld.global.L1::evict_unchanged.b32 r, [l]"},
	{target.SM70, 75, "fence.proxy.alias"},
	{target.SM70, 77, "cvta.to.param.u64 l, l; isspacep.param p, l"},
	{target.SM70, 82, "lop3.or.b32 r|p, r, r, r, 1, p; ld.mmio.relaxed.sys.global.b32 r, [l]"},
	{target.SM70, 83, ".reg .b128 q"},
	{target.SM80, 71, "cvt.f32.bf16 f, h; mma.sync.aligned.m8n8k128.row.col.s32.b1.b1.s32.and.popc {r, r}, {r}, {r}, {r, r}"},
	{target.SM80, 74, "prefetch.global.L2::evict_last [l]; applypriority.global.L2::evict_normal [l], 128; discard.global.L2 [l], 128"},
	{target.SM80, 80, "mbarrier.test_wait.parity.acquire.cta.shared.b64 p, [l], r; mbarrier.arrive_drop.release.cta.shared.b64 l, [l]"},
	{target.SM80, 81, "cvt.rn.satfinite.f16x2.f32 r, f, f; cvt.rna.satfinite.tf32.f32 r, f"},
	{target.SM80, 85, "mma.sp::ordered_metadata.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {r, r}, {r, r}, {r, r}, {r, r}, r, 0"},
	{target.SM86, 72, "min.xorsign.abs.f32 f, f, f"},
	{target.SM89, 84, "mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e5m2.f32 {f, f, f, f}, {r, r, r, r}, {r, r}, {f, f, f, f}"},
	{target.SM89, 87, "mma.sync.aligned.m16n8k32.row.col.f16.e4m3.e4m3.f16 {r, r}, {r, r, r, r}, {r, r}, {r, r}"},
	{target.SM90, 78, "mapa.shared::cluster.u32 r, r, r; mbarrier.try_wait.parity.shared.b64 p, [l], r"},
	{target.SM90, 80, "add.s16x2 r, r, r; prefetch.tensormap [l]; mbarrier.arrive.shared::cluster.b64 _, [l]"},
	{target.SM90, 81, "red.global.add.v4.f32 [l], {f, f, f, f}; fma.rn.oob.f16 h, h, h, h; mov.u32 r, %aggr_smem_size"},
	{target.SM90, 83, "fence.proxy.tensormap::generic.release.gpu"},
	{target.SM90, 86, "mbarrier.arrive.relaxed.cta.shared.b64 l, [l]; cp.async.bulk.shared::cta.global.mbarrier::complete_tx::bytes [l], [l], r, [l]"},
	{target.SM90a, 80, "wgmma.mma_async.sync.aligned.m64n8k32.f32.e4m3.e5m2 {f, f, f, f}, l, l, p, 1, 1; setmaxnreg.inc.sync.aligned.u32 64"},
	{target.SM90a, 82, "wgmma.mma_async.sp.sync.aligned.m64n8k32.f32.f16.f16 {f, f, f, f}, l, l, r, 0, p, 1, 1, 0, 0"},
	{target.SM90a, 83, "tensormap.replace.tile.rank.global.b1024.b32 [l], r"},
	{target.SM90a, 84, "wgmma.mma_async.sync.aligned.m64n8k32.s32.s8.u8 {r, r, r, r}, l, l, p"},
	{target.SM100, 88, "ld.global.v8.b32 {r, r, r, r, r, r, r, r}, [l]; st.global.v4.u64 [l], {l, l, l, l}"},
}

func TestInlinePTXNeedsWhatPtxasDoes(t *testing.T) {
	for _, group := range oldest {
		for text := range strings.SplitSeq(group.instructions, "; ") {
			need := ptx.NeedOf(text, "")
			if arch := max(need.Arch, target.SM50); arch != group.arch || max(need.PTX, arch.MinPTX()) != group.version {
				t.Errorf("%s needs %v and PTX %v, want %v and %v", text, arch, need.PTX, group.arch, group.version)
			}
		}
	}
}

func TestPtxasTakesTheOldestTargets(t *testing.T) {
	const registers = ".reg .pred p; .reg .b16 h; .reg .b32 r; .reg .b64 l; .reg .f32 f;"
	for _, group := range oldest {
		t.Run(fmt.Sprint(group.arch, "_", group.version), func(t *testing.T) {
			// The return spares ptxas all but the checks.
			text := fmt.Sprintf(".version %v\n.target %v\n.address_size 64\n.visible .entry k() {\n%s\nret;\n%s;\n}\n",
				group.version, group.arch, registers, group.instructions)
			testenv.Assemble(t, &nvptx.Program{PTX: text, Arch: group.arch, PTXVersion: group.version})
		})
	}
}

func TestInstructionsOfSomeChips(t *testing.T) {
	for text, want := range map[string]string{
		"setmaxnreg.dec.sync.aligned.u32 24;":                           "sm_90a sm_100f sm_120a",
		"tcgen05.fence::before_thread_sync;":                            "sm_100f",
		"setmaxnreg.dec.sync.aligned.u32 24; wgmma.fence.sync.aligned;": "sm_90a",
	} {
		var got []string
		for _, arch := range []target.Arch{target.SM90, target.SM90a, target.SM100, target.SM100f, target.SM120, target.SM120a} {
			if ptx.NeedOf(text, "").MetBy(arch) {
				got = append(got, arch.String())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s is allowed on %v, want %s", text, got, want)
		}
	}
}

// A back end declares the register of a q operand as .b128, which the text need not mention.
func TestWideOperands(t *testing.T) {
	for _, constraints := range []string{"=q,0", "=&q", "=r,q,~{memory}"} {
		if need := ptx.NeedOf("", constraints); need.Arch != target.SM70 || need.PTX != 83 {
			t.Errorf("%s needs %v and PTX %v", constraints, need.Arch, need.PTX)
		}
	}
}

// The survey has ptxas judge each form, so none may be refused where it was found to assemble.
func TestNoSurveyedFormIsRefused(t *testing.T) {
	const oldestDriver target.PTX = 70
	for in := range intrinsics.All() {
		for _, form := range catalog.Forms(in.Name) {
			arch, version := form.Targets.Least()
			if form.Text == "" || arch == target.SM80 && strings.Contains(form.Text, "try_wait") { // lowering makes that a test_wait
				continue
			}
			if need := ptx.NeedOf(form.Text, ""); !need.MetBy(arch) || need.PTX > max(version, oldestDriver) {
				t.Errorf("%s needs %v and PTX %v, but assembles for %v and %v", form.Text, need.Arch, need.PTX, arch, version)
			}
		}
	}
}
