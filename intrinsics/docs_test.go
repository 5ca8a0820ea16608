package intrinsics_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

var update = flag.Bool("update", false, "rewrite the tables in docs/intrinsics.md")

// families name entries without "llvm.nvvm.". The first that matches counts.
var families = []struct{ title, names string }{
	{"libdevice, `__nv_*`", "__nv_*"},
	{"Generic, `llvm.*`", "llvm.*"},
	{"Special registers", "read.ptx.sreg.*"},
	{"Clusters", "barrier.cluster.* cluster* mapa* getctarank* is_explicit_cluster"},
	{"Block barriers", "bar.sync barrier*"},
	{"Shuffles and votes", "shfl.* vote.* bar.warp.sync activemask"},
	{"`match`, `redux`, `elect`", "match.* redux.* elect.*"},
	{"Fences", "membar* fence.*"},
	{"Atomics", "atomic.*"},
	{"`mbarrier`", "mbarrier.*"},
	{"Tensor copies (TMA)", "cp.async.bulk.tensor.* tensormap.* prefetch.tensormap"},
	{"Bulk copies", "cp.async.bulk.* st.bulk*"},
	{"`cp.async`", "cp.async.*"},
	{"Loads and cache control", "ld[gu].* prefetch* applypriority.* discard.*"},
	{"Address spaces", "isspacep.* ptr.* internal.*"},
	{"`ldmatrix`, `stmatrix`", "??matrix.*"},
	{"Sparse `mma`", "mma.sp.*"},
	{"`mma`", "mma.*"},
	{"`wmma`", "wmma.*"},
	{"NVIDIA's `hmma`, `imma`, `bmma`", "[hib]mma.*"},
	{"`wgmma`, `setmaxnreg`", "wgmma.* setmaxnreg.*"},
	{"`tcgen05`", "tcgen05.*"},
	{"Textures and surfaces", "tex* tld4.* txq.* suld.* sust.* suq.* istypep.*"},
	{"Conversions", "*.to.* [fdih]2* ff2* bf2* ui2* ll2* ull2* lohi.* bitcast.*"},
	{"Control", "exit nanosleep griddepcontrol.* pm.* compiler.* reflect move.*"},
	{"Arithmetic and bits", "*"},
}

// run names, for each row that has one, an entry whose results a test checks on a GPU.
const run = "__nv_erff __nv_fast_tanhf llvm.sqrt read.ptx.sreg.tid.x read.ptx.sreg.cluster.ctarank barrier0 " +
	"shfl.sync.down.i32 match.any.sync.i32 redux.sync.add elect.sync " +
	"cp.async.bulk.tensor.g2s.tile.2d fence.proxy.async.shared_cta prefetch.global.L2 " +
	"mma.m16n8k16.row.col.f32.f32 mma.m16n8k32.row.col.f32.e4m3.e5m2.f32 mma.m16n8k32.row.col.f16.e5m2.e4m3.f16 " +
	"??matrix.sync.aligned.m8n8.x4.b16 cp.async.commit.group mbarrier.init.shared " +
	"mbarrier.arrive.expect.tx.scope.cta.space.cta barrier.cluster.wait mapa cp.async.bulk.commit.group wgmma.fence.* setmaxnreg.* " +
	"f2i.rm f2tf32.rna ff.to.e4m3x2.rn add.rz.f idp4a.s.u " +
	"f2f16.rn.satfinite f2bf16.rn.satfinite f2tf32.rn fma.rn.f16 fma.rn.bf16 ex2.approx.f16 fmax.ftz.nan.xorsign.abs.f bmsk.clamp move.float"

// row holds the entries of a family that have the same targets and back ends.
type row struct {
	family   int
	oldest   target.Arch
	targets  string
	count    int
	versions []target.PTX
	backEnds intrinsics.Backends
	native   [6]int // for each back end
	run      bool
}

func (r *row) String() string {
	versions := slices.Min(r.versions).String()
	if newest := slices.Max(r.versions).String(); newest != versions {
		versions += " to " + newest
	}
	tested := "assembled"
	if r.oldest.SM() >= target.SM100.SM() {
		tested += ", not run"
	} else if r.run {
		tested += ", some run"
	}
	n := r.native
	native := fmt.Sprintf("%d/%d/%d/%d, %d/%d", n[0], n[1], n[2], n[3], n[4], n[5])
	return fmt.Sprintf("| %s | %d | %s | %s | %v | %s | %s |\n", families[r.family].title, r.count, r.targets, versions, r.backEnds, native, tested)
}

func supportTables(t *testing.T) string {
	var rows []*row
	var portables, natives int
	var unusable []string
	for in := range intrinsics.All() {
		name := strings.TrimPrefix(in.Name, "llvm.nvvm.")
		if in.Backends == 0 {
			unusable = append(unusable, name)
			continue
		}
		if forms := catalog.Forms(in.Name); len(forms) > 0 && forms[0].Text == "" && in.Native.String() != "all" {
			natives++
		} else {
			portables++
		}
		r := &row{
			family: slices.IndexFunc(families, func(f struct{ title, names string }) bool { return catalog.Match(f.names, name) }),
			oldest: in.MinArch, targets: targetsOf(in).Describe(), backEnds: in.Backends,
		}
		if i := slices.IndexFunc(rows, func(other *row) bool {
			return other.family == r.family && other.targets == r.targets && other.backEnds == r.backEnds
		}); i >= 0 {
			r = rows[i]
		} else {
			rows = append(rows, r)
		}
		r.count, r.versions, r.run = r.count+1, append(r.versions, in.MinPTX), r.run || catalog.Match(run, name)
		for i := range r.native {
			r.native[i] += int(in.Native >> i & 1)
		}
	}
	slices.SortStableFunc(rows, func(a, b *row) int {
		return cmp.Or(a.family-b.family, cmp.Compare(a.oldest, b.oldest), cmp.Compare(b.backEnds, a.backEnds))
	})

	text := fmt.Sprintf("Of %d entries, %d are portable, %d need a back end that knows them, and %d cannot be used.\n\n",
		portables+natives+len(unusable), portables, natives, len(unusable))
	text += "| Family | Entries | Targets | Least PTX | Back ends | Native | Tests |\n|---|---|---|---|---|---|---|\n"
	for _, r := range rows {
		text += r.String()
	}
	text += "\n| Cannot be used | Entries | Reason |\n|---|---|---|\n"
	for _, group := range []struct{ names, reason string }{
		{"tex.[123]d.* tex.cube.* tld4.[rgba].*", "they take a sampler, which CUDA's texture mode lacks; use `tex.unified.*` and `tld4.unified.*`"},
		{"wmma.*.satfinite sust.p.* mma.m16n8k16.* ??2.approx.d", "ptxas refuses the instruction"},
		{"fm*.bf16* bf2h.* compiler.*", "no back end writes an instruction for them"},
	} {
		before := len(unusable)
		unusable = slices.DeleteFunc(unusable, func(name string) bool { return catalog.Match(group.names, name) })
		text += fmt.Sprintf("| among `%s` | %d | %s |\n", strings.ReplaceAll(group.names, " ", "`, `"), before-len(unusable), group.reason)
	}
	if len(unusable) > 0 {
		t.Errorf("no reason is given for %s", unusable)
	}
	return text
}

func TestDocsAreCurrent(t *testing.T) {
	const path, marker = "../docs/intrinsics.md", "<!-- go test ./intrinsics -run Docs -update writes the rest. -->\n"
	data, err := os.ReadFile(path)
	before, _, _ := strings.Cut(string(data), marker)
	want := before + marker + "\n" + supportTables(t)
	if err == nil && *update {
		data, err = []byte(want), os.WriteFile(path, []byte(want), 0o644)
	}
	if diff := gocmp.Diff(want, string(data)); err != nil || diff != "" {
		t.Errorf("run go test ./intrinsics -run Docs -update: %v\n%s", err, diff)
	}
}
