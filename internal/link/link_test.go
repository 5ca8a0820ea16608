package link_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const kernel = "define ptx_kernel void @k(i32* %out) { %v = call i32 @f()  store i32 %v, i32* %out  ret void }\n"

// inputs links sources with a kernel that stores f(). The first is part of the kernel's
// module; one that starts with "bc " becomes a bitcode library.
func inputs(t *testing.T, sources []string) (m *ir.Module, link []nvptx.Library) {
	t.Helper()
	for i, src := range sources[1:] {
		lib := nvptx.Library{Name: fmt.Sprint("lib", i+1)}
		if src, ok := strings.CutPrefix(src, "bc "); ok {
			as := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-as", 14), "-o", "-")
			as.Stdin = strings.NewReader(`target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64" target triple = "nvptx64-nvidia-cuda" ` + src)
			lib.Data = must.Get(as.Output())
		} else {
			lib.Module = must.Get(parse.Text(lib.Name, src))
		}
		link = append(link, lib)
	}
	return must.Get(parse.Text("k.ll", kernel+sources[0])), link
}

func returns(linkage, name string, n int) string {
	return fmt.Sprintf("define %s i32 @%s() { ret i32 %d }\n", linkage, name, n)
}

func calls(name, callee string) string {
	return fmt.Sprintf("declare i32 @%s()\ndefine i32 @%s() { %%v = call i32 @%[1]s()  ret i32 %%v }\n", callee, name)
}

const declared = "declare i32 @f()"

func simulate(t *testing.T, m *ir.Module, link []nvptx.Library) (int32, error) {
	t.Helper()
	dev := must.Get(sim.Open(t.Context(), sim.Options{}))
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{Link: link})
	if err != nil {
		return 0, err
	}
	out := must.Get(device.Alloc[int32](dev, 1))
	must.Succeed(t, must.Get(mod.Kernel("k")).Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 1}}, out))
	return must.Get(out.Download())[0], dev.Close()
}

// In each case the definition that returns 4242 must win, as it would in C.
func TestTheSameDefinitionWinsEverywhere(t *testing.T) {
	right, weak := returns("", "f", 4242), returns("weak", "f", 1)
	ring := "bc " + calls("f", "g") + returns("", "h", 4242) + calls("unused", "nowhere")
	for name, sources := range map[string][]string{
		"strong over weak":    {weak, right},
		"among libraries":     {declared, "bc " + weak, "bc " + right},
		"module over library": {declared, "bc " + returns("", "f", 1), right},
		"linkonce first":      {declared, returns("linkonce_odr", "g", 4242), calls("f", "g")},
		"linkonce for a lib":  {declared, returns("linkonce_odr", "g", 4242), "bc " + calls("f", "g")},
		"ring":                {declared, ring, "bc " + calls("g", "h")},
		"ring reversed":       {declared, "bc " + calls("g", "h"), ring},
		"shared variable": {
			"@s = external addrspace(3) global i32\ndefine i32 @f() { store i32 4242, i32 addrspace(3)* @s  %v = call i32 @g()  ret i32 %v }\ndeclare i32 @g()",
			"@s = addrspace(3) global i32 undef\ndefine i32 @g() { %v = load i32, i32 addrspace(3)* @s  ret i32 %v }",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, link := inputs(t, sources)
			if got, err := simulate(t, m, link); got != 4242 || err != nil {
				t.Errorf("the simulator gave %d, %v", got, err)
			}
			for _, backend := range []string{"llc-22", "libnvvm-13.0"} {
				opts := testenv.Named(t, backend).Options
				opts.Arch, opts.Format, opts.Link = target.SM80, nvptx.PTX|nvptx.Cubin, link
				p, err := nvptx.Compile(t.Context(), m, opts)
				if err != nil {
					t.Errorf("%s: %v", backend, err)
				} else if !strings.Contains(p.PTX, "4242") || regexp.MustCompile(`, 1;`).MatchString(p.PTX) {
					t.Errorf("%s:\n%s", backend, p.PTX)
				}
			}
		})
	}
}

func TestMisfitsAreRefusedEverywhere(t *testing.T) {
	const reads = "@g = external addrspace(1) global i32\ndefine i32 @f() { %v = load i32, i32 addrspace(1)* @g  ret i32 %v }"
	opts := testenv.Named(t, "llc-22").Options
	opts.Arch, opts.Format = target.SM80, nvptx.Cubin
	for want, sources := range map[string][]string{
		`^k.ll:2:.*in global memory, but defined as a variable of i32 in constant memory at lib1:1`: {reads, "@g = addrspace(4) global i32 0"},
		`^k.ll:2:.*defined as a variable of i8`:                                                     {reads, "@g = addrspace(1) global i8 0"},
		`^k.ll:2:.*private to that module`:                                                          {reads, "@g = internal addrspace(1) global i32 0"},
		`^lib1 .*g is declared as i32 \(\), but defined as float \(\) at lib2`:                      {declared, "bc " + calls("f", "g"), "bc define float @g() { ret float 0.0 }"},
		`^lib3:1:.*f is also defined at lib2:1`:                                                     {declared, returns("weak", "f", 1), returns("", "f", 2), returns("", "f", 3)},
	} {
		m, link := inputs(t, sources)
		opts.Link = link
		for _, err := range []error{must.ErrOf(nvptx.Compile(t.Context(), m, opts)), must.ErrOf(simulate(t, m, link))} {
			if !regexp.MustCompile(want).MatchString(fmt.Sprint(err)) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
	m, _ := inputs(t, []string{reads})
	opts.Link = nil
	if err := must.ErrOf(nvptx.Compile(t.Context(), m, opts)); !strings.HasPrefix(fmt.Sprint(err), "k.ll:2:1: error: g is used, but nothing defines it") {
		t.Errorf("a variable that nothing defines gave %v", err)
	}
}

func TestTheWinnerIsDescribed(t *testing.T) {
	m, link := inputs(t, []string{returns("", "f", 1) + "@g = weak addrspace(1) global [2 x i32] zeroinitializer", "@g = addrspace(1) global [8 x i32] zeroinitializer"})
	if in := must.Get(nvptx.Describe(m, link[0].Module)); len(in.Variables) != 1 || in.Variables[0].Type.Size != 32 {
		t.Errorf("got %+v", in.Variables)
	}
}

func TestDynamicSharedMemoryKeepsTheLargestAlignment(t *testing.T) {
	reads := func(name string, align int) string {
		return fmt.Sprintf("@d = external addrspace(3) global i32, align %d\ndefine i32 @%s() { %%v = load i32, i32 addrspace(3)* @d  ret i32 %%v }", align, name)
	}
	m, link := inputs(t, []string{reads("f", 4), reads("g", 1024)})
	for _, tc := range testenv.Toolchains(t) {
		tc.Options.Arch, tc.Options.Link = target.SM80, link
		if p := must.Get(nvptx.Compile(t.Context(), m, tc.Options)); !strings.Contains(p.PTX, ".shared .align 1024") {
			t.Errorf("%s:\n%s", tc.Name, p.PTX)
		}
	}
}
