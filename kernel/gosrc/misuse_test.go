package gosrc_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

func TestOperationsAreRefused(t *testing.T) {
	const path = "testdata/refused/operations.go"
	_, err := gosrc.File(path, gosrc.Options{})
	marked.Check(t, path, diagnosticsOf(t, err))
}

// oneLine compiles a kernel whose line 9 is the given one.
func oneLine(line string) (*ir.Module, error) {
	return gosrc.Text("k.go", `package k
import "github.com/gonvvm/gonvvm/kernel/gpu"
var tile, done = gpu.Shared[[1024]int32](), gpu.Shared[gpu.MBarrier]()
func add(x, y int32) int32 { return x + y }
func either(first bool, x, y []int32) []int32 { if first { return x }; return y }
//gonvvm:kernel
func K(x []int32, n int) {
	t, bytes, rows := gpu.ThreadX(), gpu.View[int8](x), gpu.Layout{Stride: 32}; _, _, _ = t, bytes, rows
	`+line+"\n}", gosrc.Options{})
}

func verifyLine(line string, arch target.Arch) (ir.Diagnostics, error) {
	m, err := oneLine(line)
	if err != nil {
		return nil, err
	}
	return verify.Module(m, verify.Options{Arch: arch})
}

func wantAtLine(t *testing.T, line, want string, got ...any) {
	t.Helper()
	if text := fmt.Sprint(got...); !strings.Contains(text, "k.go:9") || !strings.Contains(text, want) {
		t.Errorf("%s\ngives %s\nwant %q at line 9", line, text, want)
	}
}

func TestOperationsNeedTheirTarget(t *testing.T) {
	for archs, lines := range map[[2]target.Arch][]string{
		{target.SM60, target.SM61}: {"gpu.Dot4([4]int8(bytes), [4]int8(bytes), 0)"},
		{target.SM61, target.SM70}: {"gpu.MatchAny(n)", "gpu.MatchAll(n)", "gpu.AtomicAdd(&x[0], 1, gpu.Acquire)", "gpu.Load(&x[0], gpu.EvictLast)"},
		{target.SM70, target.SM75}: {"gpu.LoadA(gpu.View[int8](tile[:]), rows)"},
		{target.SM75, target.SM80}: {
			"gpu.Redux(gpu.ReduceAdd, t)", "gpu.CopyAsync(tile[:], x, 4)", "done.Init(1)", "gpu.ToTF32(1)",
			"gpu.MMA(gpu.LoadA(bytes, rows), gpu.LoadB(bytes, rows), gpu.FillC(t))",
		},
		{target.SM80, target.SM89}: {"gpu.ToFloat8[gpu.E5M2](1)", "gpu.E4M3(uint8(n)).Float32()"},
		{target.SM89, target.SM90}: {
			"gpu.Elect()", "gpu.ClusterBarrier()", "gpu.InBlock(tile, 0)", "gpu.LoadBulk(tile[:], x, done)", "gpu.Fence(gpu.ClusterScope)",
			"gpu.StoreMatrices(tile[:], [1]uint32{}, gpu.RowMajor)",
		},
	} {
		for _, line := range lines {
			diags, err := verifyLine(line, archs[0])
			wantAtLine(t, line, archs[1].String(), diags, err)
			if diags, err := verifyLine(line, archs[1]); len(diags) > 0 || err != nil {
				t.Errorf("%s on %v gives %v %v", line, archs[1], diags, err)
			}
		}
	}
}

func TestRulesSeeThroughOperations(t *testing.T) {
	for line, want := range map[string]string{
		"if t < 5 { gpu.BlockScan(t, add); return }; gpu.Barrier()":                                  "[divergent-barrier]",
		"if t < 5 { gpu.BlockExclusiveScan(t, 0, add) }; gpu.Barrier()":                              "[divergent-barrier]",
		"if s, _ := gpu.BlockScan(t, add); s < 5 { gpu.Barrier() }; x[0] = 1":                        "[divergent-barrier]",
		"if t < 5 { gpu.ClusterBarrier() }; x[0] = 1":                                                "[divergent-barrier]",
		"if gpu.Dot4([4]int8{int8(t)}, [4]int8{1}, 0) < 5 { gpu.Barrier() }; x[0] = 1":               "[divergent-barrier]",
		"if t < 5 { gpu.MatchAny(n) }; x[0] = 1":                                                     "[divergent-warp]",
		"if gpu.Elect() { gpu.Redux(gpu.ReduceOr, t) }; x[0] = 1":                                    "[divergent-warp]",
		"if t < 5 { gpu.SyncNamed(1, 64) }; x[0] = 1":                                                "[divergent-warp]",
		"if t < 5 { gpu.MMA(gpu.FragmentA[int8]{}, gpu.FragmentB[int8]{}, gpu.FillC(t)) }; x[0] = 1": "[divergent-warp]",
		"gpu.CopyAsync(tile[1:], x, 4)":                                                              "[alignment]",
		"gpu.View[int64](tile[1:3])[0] = 1":                                                          "[alignment]",
		"gpu.LoadMatrices[[1]uint32](tile[4*t+2:], gpu.RowMajor)":                                    "[alignment]",
		"var own gpu.MBarrier; own.Init(1)":                                                          "[space-cast]",
		"done.Init(1 << 20)":                                                                         "[limits]",
		"gpu.CopyAsync(tile[:], x, 3)":                                                               "cannot move 3 elements of 4 bytes",
		"gpu.WaitBulk(64)":                                                                           "64 groups",
		"gpu.AtomicLoad(&x[0], gpu.Release)":                                                         "release",
		"gpu.AtomicOr(&x[0], 1, gpu.BlockScope, gpu.SystemScope)":                                    "two scopes",
		"gpu.AtomicStore(&x[0], 1, gpu.Release, gpu.SeqCst)":                                         "two orderings",
		"gpu.AtomicOr(&x[0], 1, gpu.Streaming)":                                                      "no cache hint",
		"gpu.SyncNamed(16, 32)":                                                                      "16",
	} {
		diags, err := verifyLine(line, target.SM90)
		wantAtLine(t, line, want, diags, err)
	}
	for _, line := range []string{
		"if _, total := gpu.BlockScan(t, add); total < 5 { gpu.Barrier() }; x[0] = 1",
		"if gpu.Redux(gpu.ReduceMax, t) < 5 || gpu.MatchAll(t) { gpu.SyncWarp() }; x[0] = 1",
		"gpu.LoadA(gpu.View[int8](either(n > 0, x, tile[:]))[t/32%4*512:], rows)",
	} {
		if diags, err := verifyLine(line, target.SM90); len(diags) > 0 || err != nil {
			t.Errorf("%s\ngives %v %v", line, diags, err)
		}
	}
}

// runLine launches a line with 256 zeros in x, and n = 1.
func runLine(t *testing.T, line string, blocks, threads int) error {
	t.Helper()
	g := gputest.Simulate(t, must(oneLine(line)))
	g.Must(must(g.Module.Kernel("K")).Launch(gputest.Shape(blocks, threads), must(device.Alloc[int32](g.Device, 256)), 1))
	return g.Device.Synchronize()
}

func TestOperationsAreChecked(t *testing.T) {
	for line, want := range map[string]string{
		"gpu.View[int64](x[:2*n+1])":                           "wrong size [4 bytes past a multiple of 8]",
		"gpu.View[[3]int8](x[:n])":                             "wrong size [1 bytes past a multiple of 3]",
		"gpu.View[int32](bytes[n : n+4])":                      "misaligned address [1 bytes past a multiple of 4]",
		"_ = gpu.View[int64](x[:2])[:2*n]":                     "slice bounds out of range [:2] with capacity 1",
		"gpu.Load((*[4]int32)(x[2*n:]))":                       "misaligned address [8 bytes past a multiple of 16]",
		"gpu.CopyAsync(tile[:], x[:n], 4)":                     "index out of range [3] with length 1",
		"gpu.CopyAsyncPadded(tile[:n], x, 2)":                  "index out of range [1] with length 1",
		"gpu.CopyAsync(tile[:], x[n:], 2)":                     "misaligned address",
		"gpu.CopyAsync(either(n > 0, x, tile[:]), x, 4)":       "CopyAsync needs shared memory",
		"gpu.CopyAsync(tile[:], either(n < 0, x, tile[:]), 4)": "CopyAsync needs global memory",
		"gpu.StoreBulk(x, tile[:512*n])":                       "slice bounds out of range [:512] with length 256",
		"gpu.StoreBulk(x, tile[:n])":                           "wrong size",
		"gpu.LoadBulk(tile[n:], x, done)":                      "misaligned address",
		"gpu.InBlock(tile, int32(n))":                          "no such block [1 of 1]",
		"done.ArriveInBlock(int32(-n))":                        "no such block",
		"gpu.LoadA(bytes[:511*n], rows)":                       "index out of range [511] with length 511",
		"gpu.LoadB(bytes[:999*n], rows)":                       "index out of range [999] with length 999",
		"gpu.LoadC(x[n:], gpu.Layout{Stride: 8})":              "misaligned address",
		"gpu.StoreC(x, gpu.Layout{Stride: 9}, gpu.FillC(t))":   "no positive multiple of 16 bytes",
		"gpu.LoadMatrices[[1]uint32](tile[:3*n], 0)":           "index out of range [3] with length 3",
		"gpu.FragmentPlace(4 * n)":                             "the values 0 to 3",
	} {
		err := runLine(t, line, 1, 32)
		if _, ok := errors.AsType[*device.CheckError](err); !ok {
			t.Errorf("%s\ngives %v, and no failed check", line, err)
		}
		wantAtLine(t, line, want, err)
	}
}

func TestTheSimulatorSeesThroughOperations(t *testing.T) {
	const handOver = "if gpu.BlockX() == 0 { x[1] = 7; gpu.AtomicStore(&x[0], 1, %s) } else { for gpu.AtomicLoad(&x[0], %s) == 0 {}; x[2] = x[1] }"
	for _, c := range []struct {
		line            string
		blocks, threads int
		races           bool
	}{
		{fmt.Sprintf(handOver, "gpu.Release", "gpu.Acquire"), 2, 1, false},
		{fmt.Sprintf(handOver, "gpu.Relaxed", "gpu.Acquire"), 2, 1, true},
		{fmt.Sprintf(handOver, "gpu.Release", "gpu.DeviceScope"), 2, 1, true},
		{"gpu.AtomicAdd(&x[0], 1, gpu.BlockScope)", 1, 2, false},
		{"gpu.AtomicAdd(&x[0], 1, gpu.BlockScope)", 2, 1, true},
		{"if t == 0 { x[0] = 1 } else { bytes[4] = 2 }", 1, 2, false},
		{"if t == 0 { x[0] = 1 } else { bytes[3] = 2 }", 1, 2, true},
		{"gpu.Store((*[2]int32)(x), [2]int32{t, t})", 1, 2, true},
		{"gpu.CopyAsync(tile[:], x, 4); gpu.CommitCopies(); gpu.WaitCopies(0); x[9] = tile[0]", 1, 1, false},
		{"gpu.CopyAsync(tile[:], x, 4); gpu.CommitCopies(); gpu.WaitCopies(1); x[9] = tile[0]", 1, 1, true},
	} {
		if err := runLine(t, c.line, c.blocks, c.threads); c.races {
			wantAtLine(t, c.line, "race", err)
		} else if err != nil {
			t.Errorf("%s\ngives %v", c.line, err)
		}
	}
}
