package stress

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const goroutines = 64

// modules is how many are compiled: fewer without the race detector, which runs this test too.
func modules() int {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return 2000
	}
	return 200
}

// job is one compile. Its mark is in the kernel's name and in its code.
type job struct {
	mark int
	opts nvptx.Options
}

func newJob(i int, cache string) job {
	j := job{7_000_000 + i, nvptx.Options{Arch: target.SM80, Backend: nvptx.LibNVVM, Cache: "off"}}
	switch i % 40 {
	case 0:
		j.opts.Backend = nvptx.LLC
	case 1:
		j.opts.Format = nvptx.PTX | nvptx.Cubin
	}
	if i%3 == 0 { // several goroutines then wait for one result
		j.mark, j.opts.Cache = 7_000_000+i/30, cache
	}
	return j
}

func (j job) compile(ctx context.Context) (*nvptx.Program, error) {
	m := ir.NewModule()
	kernel.Define(m, fmt.Sprint("k", j.mark), func(k *kernel.Builder, p struct{ X kernel.Global[kernel.I32] }) {
		p.X.Store(k.ThreadX(), p.X.Load(k.ThreadX()).Xor(k.I32(int32(j.mark))))
	})
	return nvptx.Compile(ctx, m, j.opts)
}

// killChildren kills one of this process's children now and then, until ctx ends.
func killChildren(ctx context.Context) {
	for random := rand.New(rand.NewPCG(1, 2)); ctx.Err() == nil; time.Sleep(time.Duration(random.IntN(150)) * time.Millisecond) {
		if children := testenv.Children(os.Getpid()); len(children) > 0 {
			if child, err := os.FindProcess(children[random.IntN(len(children))]); err == nil {
				_, _ = child.Kill(), child.Release() // it may have ended
			}
		}
	}
}

// holdings are what could leak.
type holdings struct{ goroutines, descriptors, children, files int }

func holdingsNow() holdings {
	nvptx.Shutdown()
	return holdings{
		runtime.NumGoroutine(), len(must.Get(os.ReadDir("/proc/self/fd"))),
		len(testenv.Children(os.Getpid())), len(must.Get(os.ReadDir(os.TempDir()))),
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first only ages the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestConcurrentCompilesWhileChildrenAreKilled(t *testing.T) {
	testenv.NeedLinux(t)
	for _, kind := range []toolchain.Kind{toolchain.LLC, toolchain.LibNVVM, toolchain.PTXAS} {
		if len(toolchain.All(kind)) == 0 { // found, but not yet run
			testenv.Missing(t, kind.String())
		}
	}
	cache := t.TempDir()
	t.Setenv("TMPDIR", t.TempDir())
	r, w, err := os.Pipe() // the runtime's poller takes its descriptors now
	must.Succeed(t, errors.Join(err, r.Close(), w.Close()))
	before := holdingsNow()

	// The first storm also meets the search for the back ends, and fills what is kept for good.
	storm(t, 0, 2*goroutines, cache)
	warm := liveBytes()
	if failed := storm(t, 2*goroutines, modules(), cache); failed == 0 {
		t.Error("no compile was hit")
	}

	var after holdings
	defer func() { t.Logf("before: %+v; after: %+v", before, after) }()
	testenv.Eventually(t, "nothing is left over", func() bool {
		after = holdingsNow()
		return after.goroutines <= before.goroutines && after.descriptors <= before.descriptors && after.children == 0 && after.files == 0
	})
	if grown := liveBytes() - warm; grown > 256<<10 {
		t.Errorf("the heap has grown by %d bytes", grown)
	}
}

// storm runs n jobs under fire. It then compares each result with that of a compile in peace.
func storm(t *testing.T, first, n int, cache string) (failed int) {
	programs, errs := make([]*nvptx.Program, n), make([]error, n)
	firing, ceaseFire := context.WithCancel(t.Context())
	var killer, compilers sync.WaitGroup
	killer.Go(func() { killChildren(firing) })
	for g := range goroutines {
		compilers.Go(func() {
			for i := g; i < n; i += goroutines {
				programs[i], errs[i] = newJob(first+i, cache).compile(t.Context())
			}
		})
	}
	compilers.Wait()
	ceaseFire()
	killer.Wait()

	patterns := map[nvptx.Backend]string{} // the PTX, but for the mark
	for i, p := range programs {
		j := newJob(first+i, cache)
		mark := strconv.Itoa(j.mark)
		if errs[i] != nil {
			if failed++; !errors.As(errs[i], new(*nvptx.BackendError)) || !strings.Contains(errs[i].Error(), "killed") {
				t.Errorf("job %d: the error is not clear: %v", first+i, errs[i])
			}
			p = must.Get(j.compile(t.Context())) // nothing of the failure was kept
		}
		if j.opts.Cache = "off"; patterns[j.opts.Backend] == "" || p.Cubin != nil {
			want := must.Get(j.compile(t.Context()))
			if patterns[j.opts.Backend] = strings.ReplaceAll(want.PTX, mark, "MARK"); !bytes.Equal(p.Cubin, want.Cubin) {
				t.Errorf("job %d has another cubin", first+i)
			}
		}
		if got := strings.ReplaceAll(p.PTX, mark, "MARK"); got != patterns[j.opts.Backend] || !strings.Contains(got, ", MARK;") || p.Kernels[0].Name != "k"+mark {
			t.Fatalf("job %d gave:\n%s", first+i, p.PTX)
		}
	}
	t.Logf("%d of %d compiles were killed", failed, n)
	return failed
}
