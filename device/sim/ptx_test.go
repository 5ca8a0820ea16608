package sim_test

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// ptxKernel wraps statements, which start at line 8 and have the buffer in p, the thread in t, and 4 KiB of shared memory at s.
func ptxKernel(body string) string {
	return `.version 8.3
.target sm_90a
.address_size 64
.visible .entry k(.param .u64 data) {
.shared .align 1024 .b8 tile[4096]; .shared .align 8 .b64 bars[2];
.reg .b64 p, own, d<2>; .reg .b32 t, s, bar, r<9>; .reg .pred first, q;
ld.param.u64 p, [data]; mov.u32 t, %tid.x; mad.wide.u32 own, t, 4, p; mov.u32 s, tile; mov.u32 bar, bars; setp.eq.u32 first, t, 0;
` + body + "\nret;\n}"
}

// runPTX launches one block of 128 threads on the numbers 0 to 1,023.
func runPTX(t *testing.T, options sim.Options, text string) ([]uint32, error) {
	dev, numbers := open(t, options), make([]uint32, 1024)
	for i := range numbers {
		numbers[i] = uint32(i)
	}
	m, err := dev.Load(&nvptx.Program{PTX: text})
	if err != nil {
		return nil, err
	}
	data := must.Get(device.Upload(dev, numbers))
	must.Succeed(t, must.Get(m.Kernel("k")).Launch(shape(1, 128), data))
	return data.Download()
}

const (
	makeBarriers = "@first mbarrier.init.shared.b64 [bar], 1; @first mbarrier.init.shared.b64 [bar+8], 1; bar.sync 0;\n"
	fillTile     = "mad.lo.u32 r0, t, 16, s; mov.b32 r1, 0x3c003c00; st.shared.v4.b32 [r0], {r1, r1, r1, r1}; st.shared.v4.b32 [r0+2048], {r1, r1, r1, r1};\n"
	describeTile = "bfe.u32 r1, s, 4, 14; mov.b64 d0, {r1, 16}; or.b64 d0, d0, 0x80000;\n"
	multiply     = "wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n8k16.f32.f16.f16 {r4, r5, r6, r7}, d0, d0, 0, 1, 1, 0, 0; wgmma.commit_group.sync.aligned;"
	fenceAndSync = "fence.proxy.async; bar.sync 0;\n"
	waitProduct  = "wgmma.wait_group.sync.aligned 0;\n"
	storeSum     = "cvt.rni.u32.f32 r0, r4; st.global.u32 [own], r0;"
	storeBulk    = "@first cp.async.bulk.global.shared::cta.bulk_group [p], [s], 512; cp.async.bulk.commit_group;"
	readTile     = "mad.lo.u32 r0, t, 4, s; ld.shared.u32 r0, [r0]; st.global.u32 [own], r0;"
)

// loadBulk copies words 512 to 639 to an offset in the tile, with the barrier at an offset.
func loadBulk(to, barrier int) string {
	return fmt.Sprintf("@first mbarrier.arrive.expect_tx.shared.b64 _, [bar+%[2]d], 512; "+
		"@first cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [s+%[1]d], [p+2048], 512, [bar+%[2]d];\n", to, barrier)
}

func waitAt(barrier int) string {
	return fmt.Sprintf("{ again: mbarrier.try_wait.parity.shared.b64 q, [bar+%d], 0; @!q bra again; }", barrier)
}

// A comment marks the line of a fault, with its rule and some of its words.
var faultMark = regexp.MustCompile(`// ([\w-]+): (.*)`)

func TestPTXGivesValuesOrFaults(t *testing.T) {
	for name, c := range map[string]struct {
		body string
		word uint32 // that thread 5 leaves
	}{
		"a product":             {fillTile + describeTile + fenceAndSync + multiply + waitProduct + storeSum, 16},
		"no proxy fence":        {body: fillTile + describeTile + "bar.sync 0;\n" + multiply + "// race: no proxy fence\n" + waitProduct},
		"a fence too early":     {body: "fence.proxy.async;" + fillTile + "bar.sync 0;\n" + storeBulk + "// race: no proxy fence"},
		"no barrier":            {body: fillTile + describeTile + "fence.proxy.async;\n" + multiply + waitProduct + "// any: race"},
		"a sum read early":      {body: fillTile + describeTile + fenceAndSync + multiply + "add.f32 r4, r4, r4;" + waitProduct + storeSum + "// race: before its wait"},
		"a sum never awaited":   {body: fillTile + describeTile + fenceAndSync + multiply + "\nst.shared.f32 [bar], r4; // race: before its wait"},
		"a tile in use":         {body: fillTile + describeTile + fenceAndSync + multiply + "bar.sync 0;\n@first st.shared.u32 [s], 0; // race: its wgmma\n" + waitProduct},
		"a tile after its use":  {fillTile + describeTile + fenceAndSync + multiply + waitProduct + "@first st.shared.u32 [s], 0;" + storeSum, 16},
		"a bulk load":           {makeBarriers + loadBulk(0, 0) + waitAt(0) + readTile, 517},
		"no wait for it":        {body: makeBarriers + loadBulk(0, 0) + "bar.sync 0;" + readTile + "// race: its copy"},
		"the wrong barrier":     {body: makeBarriers + loadBulk(0, 0) + loadBulk(512, 8) + waitAt(8) + readTile + "// race: its copy"},
		"too few bytes":         {body: makeBarriers + "@first mbarrier.expect_tx.shared.b64 [bar], 16;" + loadBulk(0, 0) + waitAt(0) + "// deadlock: for ever"},
		"a bulk store":          {fillTile + fenceAndSync + storeBulk + "cp.async.bulk.wait_group.read 0; @first st.shared.u32 [s], 0;", 0x3c003c00},
		"its source in use":     {body: fillTile + fenceAndSync + storeBulk + "\n@first st.shared.u32 [s], 0; // race: its copy"},
		"only its read awaited": {body: fillTile + fenceAndSync + storeBulk + "cp.async.bulk.wait_group.read 0;\n@first ld.global.u32 r0, [p]; // race: its copy"},
		"out of bounds":         {body: "st.global.u32 [own+4000], t; // out-of-bounds: argument 1"},
		"misaligned":            {body: "ld.global.u64 d0, [own]; // misaligned: multiple of 8"},
		"unwritten":             {body: readTile + "// unwritten: shared variable tile"},
		"one value from all":    {"st.shared.u32 [s], 7; bar.sync 0; ld.shared.u32 r0, [s]; st.global.u32 [own], r0;", 7},
		"several values":        {body: "st.shared.u32 [s], t; // race: data race"},
		"carries":               {"add.cc.u32 r0, t, -3; addc.u32 r0, r0, 0x10; st.global.u32 [own], r0;", 19},
		"a table of labels":     {"and.b32 r1, t, 1; list: .branchtargets even, odd; brx.idx r1, list; even: ret; odd: st.global.u32 [own], (1<<4)+2*3;", 22},
		// Thread 0 is the first at the lock in the usual order, and so hides the race.
		"a race behind a lock": {body: `@first st.global.u32 [p+4], 1; and.b32 r0, t, 31; setp.ne.u32 q, r0, 0; @q ret;
			lock: atom.acquire.gpu.global.cas.b32 r0, [p], 0, 1; setp.ne.u32 q, r0, 0; @q bra lock; atom.release.gpu.global.exch.b32 r0, [p], 0;
			setp.eq.u32 q, t, 96; @q st.global.u32 [p+4], 2; // any: race`},
		"a missing barrier, by way of local memory": {body: `.local .align 4 .b8 mine[4];
			mad.lo.u32 r0, t, 4, s; st.shared.u32 [r0], t; xor.b32 r0, r0, 256; ld.shared.u32 r1, [r0];
			st.local.u32 [mine], r1; ld.local.u32 r1, [mine]; st.global.u32 [own], r1; // any: race`},
	} {
		t.Run(name, func(t *testing.T) {
			text := ptxKernel(c.body)
			got, err := runPTX(t, sim.Options{}, text)
			at := faultMark.FindStringSubmatchIndex(text)
			if at == nil {
				if err != nil || got[5] != c.word {
					t.Fatalf("got %.8v, %v", got, err)
				}
				return
			}
			rule, words, line := text[at[2]:at[3]], text[at[4]:at[5]], 1+strings.Count(text[:at[0]], "\n")
			if f, ok := errors.AsType[*sim.Fault](err); !ok || !strings.Contains(f.Error(), words) || rule != "any" && (f.Rule != rule || f.Pos.Line != line) {
				t.Errorf("got %v, want %s at line %d", err, rule, line)
			}
		})
	}
}

func TestFaultsNameTheSourceLine(t *testing.T) {
	const sources = `.file 1 "scale.cu"` + "\n" + `.file 2 "header.h"`
	for locs, want := range map[string]ir.Pos{
		".loc 1 12 3": {File: "scale.cu", Line: 12},
		".loc 1 12 3\n.loc 2 99 1, function_name f, inlined_at 1 12 3": {File: "scale.cu", Line: 12},
		".loc 1 0 3": {File: "<ptx>", Line: 9},
	} {
		_, err := runPTX(t, sim.Options{}, ptxKernel(locs+"\ntrap;")+sources)
		if f, ok := errors.AsType[*sim.Fault](err); !ok || f.Pos != want {
			t.Errorf("%s: got %v", locs, err)
		}
	}
}

func TestBadPTXIsRefusedAtLoad(t *testing.T) {
	for body, want := range map[string]string{
		"tex.1d.v4.u32.s32 {r0, r1, r2, r3}, [p, {t}];": "tex.1d.v4.u32.s32",
		"add.odd.u32 r0, t, t;":                         "add.odd.u32",
		"halt.sync 0;":                                  "the PTX instruction halt.sync",
		"cp.async.mbarrier.b64 [p];":                    "cannot run the PTX instruction cp.async.mbarrier.b64",
		"cp.async.wait_group -1;":                       "cannot run the PTX instruction cp.async.wait_group",
		"cvt.rni.s32.e4m3 r0, t;":                       "cannot run the PTX instruction cvt.rni.s32.e4m3",
		"mma.sync.aligned.m16n8k8.row.col.u16.f16.f16.u16 {r0, r1}, {t, t}, {t}, {t, t};": "cannot run the PTX instruction mma",
		"add.u32 r0, t;":        "add.u32",
		"mov.u32 r0, %nothing;": "%nothing",
		"mov.u32 r9, 1;":        "r9 is not declared",
		"bra away;":             `"away" is no label`,
		"mov.u32 r0, 1 1;":      `"1" stands where ";" should`,
		"mov.u32 r0, " + strings.Repeat("(", 200) + ";": "128 deep",
	} {
		if _, err := runPTX(t, sim.Options{}, ptxKernel(body)); err == nil || !strings.Contains(err.Error(), "<ptx>:8: error: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s: got %v", body, err)
		}
	}
}

func TestParametersOfBarePTX(t *testing.T) {
	dev := open(t, sim.Options{})
	k := must.Get(must.Get(dev.Load(&nvptx.Program{PTX: `.version 8.0
		.target sm_80
		.entry k(.param .b64 p, .param .u64 n, .param .b32 x, .param .align 8 .b8 s[16]) { .reg .b64 d<4>; .reg .b32 r;
		ld.param.u64 d0, [p]; ld.param.u64 d1, [n]; ld.param.b32 r, [x]; ld.param.s16 d3, [s];
		cvt.rzi.u64.f32 d2, r; add.u64 d1, d1, d2; ld.param.u64 d2, [s+8]; st.u64 [d0], d1; st.u64 [d2+8], d3; }`})).Kernel("k"))
	out := must.Get(device.Alloc[int64](dev, 2))
	type pair struct {
		Short int16
		Out   *device.Buffer[int64]
	}
	must.Succeed(t, k.Launch(shape(1, 1), out, 1<<40, 2.5, pair{-3, out}))
	if got := must.Get(out.Download()); got[0] != 1<<40+2 || got[1] != -3 {
		t.Errorf("got %v", got)
	}
	if k.Launch(shape(1, 1), out, 1, out, pair{}) == nil || k.Launch(shape(1, 1), out, 1, 2, [3]int32{}) == nil {
		t.Error("an argument of another size is accepted")
	}
}

var mutations = flag.Int("mutations", 3000, "how many changed texts of PTX to load")

// loadAndRun fails only by a panic, or by a defect of the simulator.
func loadAndRun(t *testing.T, text string) {
	dev := must.Get(sim.Open(t.Context(), sim.Options{MaxSteps: 1 << 12, Memory: 1 << 24, Workers: 1, Stdout: io.Discard}))
	defer dev.Close()
	report := func(err error) {
		if err != nil && strings.Contains(err.Error(), "defect") {
			t.Errorf("%v in\n%s", err, text)
		}
	}
	m, err := dev.Load(&nvptx.Program{PTX: text})
	report(err)
	for i := 0; err == nil && i < len(m.Program().Kernels); i++ {
		described := m.Program().Kernels[i]
		if k, err := m.Kernel(described.Name); err == nil {
			args := slices.Repeat([]any{must.Get(device.Alloc[uint32](dev, 1<<14))}, len(described.Params))
			report(cmp.Or(k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 128}, Shared: 1 << 15}, args...), dev.Synchronize()))
		}
	}
}

// samplesOfPTX returns a short kernel round each instruction that nvcc and Triton have written, and some whole ones.
func samplesOfPTX() []string {
	samples := []string{ptxKernel(fillTile + describeTile + fenceAndSync + multiply + waitProduct + storeSum), ptxKernel(makeBarriers + loadBulk(0, 0) + waitAt(0) + readTile)}
	seen, register := map[string]bool{}, regexp.MustCompile(`%[a-z]+\d+`)
	for _, path := range must.Get(filepath.Glob("../../internal/test/foreign/testdata/*.ptx")) {
		text := string(must.Get(os.ReadFile(path)))
		if strings.Contains(text, ".func") {
			samples = append(samples, text)
		}
		for line := range strings.Lines(text) {
			if mnemonic, _, _ := strings.Cut(strings.TrimSpace(line), " "); !seen[mnemonic] && strings.Contains(mnemonic, ".") {
				seen[mnemonic] = true
				samples = append(samples, ptxKernel(register.ReplaceAllStringFunc(line, func(name string) string {
					return map[string]string{"%rd": "p", "%fd": "d0", "%p": "q", "%r": "s", "%rs": "t", "%f": "r1"}[strings.TrimRight(name, "0123456789")]
				})))
			}
		}
	}
	return samples
}

func TestChangedPTXNeverPanics(t *testing.T) {
	token, samples, r := regexp.MustCompile(`[\w%$:]+|\S`), samplesOfPTX(), rand.New(rand.NewPCG(1, uint64(*mutations)))
	words := append(token.FindAllString(strings.Join(samples, " "), -1), strings.Fields("_ -1 0 b128 pred b1 u4 f16x2 e4m3 v8 99999999999 1.5 0f7fc00000")...)
	words = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(words, func(word string) bool { return len(word) > 12 || word[0] == '%' || word[0] == '$' }))))
	for range *mutations {
		text := samples[r.IntN(len(samples))]
		for range 1 + r.IntN(2) {
			from := max(strings.Index(text, "first, t, 0;"), 0)
			if places := token.FindAllStringIndex(text[from:], -1); len(places) > 0 {
				at := places[r.IntN(len(places))]
				text = text[:from+at[0]] + []string{"", words[r.IntN(len(words))]}[min(r.IntN(4), 1)] + text[from+at[1]:]
			}
		}
		loadAndRun(t, text)
	}
}

func FuzzPTX(f *testing.F) {
	for _, text := range samplesOfPTX()[:40] {
		f.Add(text)
	}
	f.Fuzz(loadAndRun)
}
