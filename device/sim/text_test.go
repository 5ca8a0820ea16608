package sim_test

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
)

// runText runs a kernel of textual IR on so many zeros, and returns the first of them.
func runText(t *testing.T, text, name string, options sim.Options, config device.Config, zeros int) (int32, error) {
	t.Helper()
	m, err := parse.Text("k.ll", text)
	must.Succeed(t, err)
	dev := open(t, options)
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{DisableRules: []string{"divergent-barrier"}})
	must.Succeed(t, err)
	k, err := mod.Kernel(name)
	if err != nil {
		return 0, err
	}
	data := must.Get(device.Alloc[int32](dev, zeros))
	must.Succeed(t, k.Launch(config, data))
	got := make([]int32, 1)
	err = data.Slice(0, 1).CopyTo(got)
	return got[0], err
}

func ruleOf(err error) string {
	if f, ok := errors.AsType[*sim.Fault](err); ok {
		return f.Rule
	}
	return fmt.Sprint(err)
}

// kernelText returns a kernel k with a buffer %d and the thread's numbers.
func kernelText(body string) string {
	return `define ptx_kernel void @k(ptr %d) {
entry:
%tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x() %bid = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
%first = mul i32 %bid, 256 %gid = add i32 %first, %tid
` + body
}

func TestWellKnownKernelsFromClang(t *testing.T) {
	for _, level := range []string{"-O0", "-O2"} {
		text, err := exec.CommandContext(t.Context(), testenv.Tool(t, "clang", 22), level, "-x", "cuda", "--cuda-device-only", "-nocudainc", "-nocudalib",
			"--cuda-gpu-arch=sm_90", "--cuda-feature=+ptx80", "-S", "-emit-llvm", "-o", "-", "../../testdata/cuda/patterns.cu").Output()
		must.Succeed(t, err)
		kernels := regexp.MustCompile(`ptx_kernel void @(\w+)`).FindAllStringSubmatch(string(text), -1)
		if len(kernels) == 0 {
			t.Fatal("no kernels")
		}
		for _, k := range kernels {
			for seed := range uint64(4) {
				if got, err := runText(t, string(text), k[1], sim.Options{Seed: seed}, shape(3, 80), 1000); got != 240 || err != nil {
					t.Errorf("%s %s with seed %d gives %d, %v", k[1], level, seed, got, err)
					break
				}
			}
		}
	}
}

// Each stores 7, or breaks the rule.
func TestOddButValid(t *testing.T) {
	const end = "\nstore i32 %r, ptr %d ret void }\n"
	for name, c := range map[string]struct{ rule, text string }{
		"empty types": {"", `%a = alloca {} %b = alloca [0 x i32] %x = load {}, ptr %a store [0 x i32] zeroinitializer, ptr %b
			%s = insertvalue {{}, i32} {{} undef, i32 7}, {} %x, 0 %r = extractvalue {{}, i32} %s, 1` + end},
		"bits in memory": {"", `%a = alloca <11 x i1> %v = bitcast i11 7 to <11 x i1> store <11 x i1> %v, ptr %a
			%w = load <11 x i1>, ptr %a %n = bitcast <11 x i1> %w to i11 %r = zext i11 %n to i32` + end},
		"pointers in a vector": {"", `%v = getelementptr i32, ptr %d, <2 x i32> <i32 1, i32 2> %a = alloca <2 x ptr> store <2 x ptr> %v, ptr %a
			%w = load <2 x ptr>, ptr %a %p = extractelement <2 x ptr> %w, i32 %tid store i32 7, ptr %p %q = getelementptr i32, ptr %d, i32 1 %r = load i32, ptr %q` + end},
		"a wide switch": {"", `%x = zext i32 %tid to i128 %y = sub i128 %x, 1 switch i128 %y, label %e [i128 18446744073709551615, label %e i128 -1, label %b]
			b: br label %e e: %r = phi i32 [0, %entry], [0, %entry], [7, %b]` + end},
		"two ways into a loop": {"", `%c = icmp eq i32 %tid, 0 br i1 %c, label %a, label %b
			a: %i = phi i32 [0, %entry], [%r, %b], [%z, %dead] %j = add i32 %i, 1 br label %b dead: %z = phi i32 [%z, %dead] br i1 undef, label %a, label %dead
			b: %k = phi i32 [0, %entry], [%j, %a] %r = or i32 %k, 1 %more = icmp ult i32 %r, 7 br i1 %more, label %a, label %e e:` + end},
		"undefined operands": {"", `%v = shufflevector <2 x i32> <i32 7, i32 poison>, <2 x i32> undef, <2 x i32> <i32 0, i32 undef>
			%w = insertelement <2 x i32> %v, i32 undef, i32 1 %r = extractelement <2 x i32> %w, i32 0` + end},
		"a huge alloca": {"out-of-bounds", `%n = sub i32 %tid, 1 %a = alloca [1000 x i64], i32 %n store i32 7, ptr %a %r = load i32, ptr %a` + end},
		"a call of another type": {"undefined", `%a = alloca [2 x ptr] %p = getelementptr ptr, ptr %a, i32 %tid store ptr @f, ptr %p %f = load ptr, ptr %p
			%r = call i32 %f(i32 1, i32 2)` + end + `define void @f() { ret void }`},
		"a negative shared index": {"out-of-bounds", `%i = sub i32 %tid, 1 %j = zext i32 %i to i64 %p = getelementptr i32, ptr addrspace(3) @s, i64 %j
			%r = load i32, ptr addrspace(3) %p` + end + `@s = addrspace(3) global [4 x i32] undef`},
		"a text with no end": {"", `%a = alloca ptr store ptr addrspacecast (ptr addrspace(1) @text to ptr), ptr %a
			%n = call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @format to ptr), ptr %a) %r = add i32 %n, 6` + end +
			`@text = addrspace(1) constant [2 x i8] c"ab" @format = addrspace(1) constant [5 x i8] c"%.2s\00" declare i32 @vprintf(ptr, ptr)`},
		"a full heap": {"", `%p = call ptr @malloc(i64 5000000) %q = call ptr @malloc(i64 5000000) call void @free(ptr %p) %s = call ptr @malloc(i64 5000000)
			store i8 1, ptr %s %full = icmp eq ptr %q, null %r = select i1 %full, i32 7, i32 0` + end + `declare ptr @malloc(i64) declare void @free(ptr)`},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := runText(t, kernelText(c.text), "k", sim.Options{Stdout: io.Discard}, shape(1, 1), 4)
			if c.rule == "" && (got != 7 || err != nil) || c.rule != "" && ruleOf(err) != c.rule {
				t.Errorf("got %d, %v", got, err)
			}
		})
	}
}

func TestScopesInACluster(t *testing.T) {
	const text = `%flag = getelementptr i32, ptr %d, i32 1 %c = icmp eq i32 %bid, 0 br i1 %c, label %wait, label %give
		give: store i32 7, ptr %d fence syncscope("SCOPE") seq_cst store volatile i32 1, ptr %flag ret void
		wait: %f = load volatile i32, ptr %flag %up = icmp ne i32 %f, 0 br i1 %up, label %take, label %wait
		take: fence syncscope("SCOPE") seq_cst store i32 8, ptr %d ret void }`
	const relaxed = `%c = icmp eq i32 %bid, 0 br i1 %c, label %give, label %meet give: store i32 7, ptr %d br label %meet
		meet: fence syncscope("SCOPE") seq_cst call void @llvm.nvvm.barrier.cluster.arrive.relaxed() call void @llvm.nvvm.barrier.cluster.wait()
		%x = load i32, ptr %d ret void }`
	config := shape(2, 1)
	config.Cluster = device.Dim{X: 2}
	for i, text := range []string{text, relaxed} {
		for scope, want := range map[string]string{"block": "race", "cluster": "<nil>"} {
			if _, err := runText(t, kernelText(strings.ReplaceAll(text, "SCOPE", scope)), "k", sim.Options{}, config, 2); ruleOf(err) != want {
				t.Errorf("kernel %d with %s fences gives %v", i, scope, err)
			}
		}
	}
}

// allocated stands for the work of f, whatever else the machine is doing.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestOrderedAtomicsTakeLinearWork(t *testing.T) {
	const bins = `%h = mul i32 %gid, -1640531535 %i = lshr i32 %h, 22 %g = mul i32 %h, 77777777 %j = lshr i32 %g, 22
		%p = getelementptr i32, ptr %d, i32 %i %q = getelementptr i32, ptr %d, i32 %j
		%x = atomicrmw add ptr %p, i32 1 seq_cst %y = atomicrmw add ptr %q, i32 1 seq_cst `
	const keep = `%at = add i32 %gid, 1024 %own = getelementptr i32, ptr %d, i32 %at store i32 %x, ptr %own ret void }`
	for name, text := range map[string]string{
		"histogram": bins + "ret void }", "ranks": bins + keep, "tickets": `%x = atomicrmw add ptr %d, i32 1 seq_cst ` + keep,
	} {
		work := func(blocks int) uint64 {
			return allocated(func() {
				must.Get(runText(t, kernelText(text), "k", sim.Options{}, shape(blocks, 256), 1024+256*blocks))
			})
		}
		if small, large := work(32), work(256); large > 14*small {
			t.Errorf("%s: 32 blocks allocate %d bytes, and 256 allocate %d", name, small, large)
		}
	}
}

func TestTheStepLimitIsForAllBlocksTogether(t *testing.T) {
	var out strings.Builder
	_, err := runText(t, kernelText(`br label %l l: call i32 @vprintf(ptr addrspacecast (ptr addrspace(1) @dot to ptr), ptr null) br label %l }
		@dot = addrspace(1) constant [2 x i8] c".\00" declare i32 @vprintf(ptr, ptr)`), "k", sim.Options{MaxSteps: 1 << 23, Stdout: &out}, shape(5000, 32), 1)
	if ruleOf(err) != "step-limit" || out.Len() > 1<<23 {
		t.Errorf("got %v after %d calls", err, out.Len())
	}
}

func TestABusyWaitGivesWay(t *testing.T) {
	got, err := runText(t, kernelText(`%count = getelementptr i32, ptr %d, i32 1 atomicrmw add ptr %count, i32 1 monotonic br label %l
		l: %n = phi i32 [0, %entry], [%m, %l] %m = add i32 %n, 1 %v = load volatile i32, ptr %count %all = icmp eq i32 %v, 500 br i1 %all, label %e, label %l
		e: atomicrmw max ptr %d, i32 %m monotonic ret void }`), "k", sim.Options{}, shape(500, 1), 2)
	if err != nil || got < 2 || got > 100 {
		t.Errorf("a block went round %d times: %v", got, err)
	}
}

// rustc without optimisation moves an Option as two scalars, and so loads the payload that None lacks.
func TestAnEnumWithoutItsPayloadIsNotUnwritten(t *testing.T) {
	dev := open(t, sim.Options{})
	m := must.Get(dev.Compile(t.Context(), must.Get(parse.Text("none.ll", `define ptx_kernel void @k(ptr %out) {
		%none = alloca [8 x i8], align 4
		store i32 0, ptr %none
		%tag = load i32, ptr %none
		%at = getelementptr inbounds i8, ptr %none, i64 4
		%payload = load i32, ptr %at
		store i32 %tag, ptr %out
		%to = getelementptr inbounds i8, ptr %out, i64 4
		store i32 %payload, ptr %to
		%unused = load float, ptr %at
		ret void
	}`)), nvptx.Options{}))
	out := must.Get(device.Upload(dev, []int32{7, 7}))
	must.Succeed(t, must.Get(m.Kernel("k")).Launch(shape(1, 1), out))
	if got, err := out.Download(); err != nil || got[0] != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}
