package nvptx_test

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const (
	header = `target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
`
	caller = `declare float @f(float)
define ptx_kernel void @k(float addrspace(1)* %out) {
  %y = call float @f(float 3.0)
  store float %y, float addrspace(1)* %out
  ret void
}`
	square = `define float @f(float %x) {
  %y = fmul float %x, %x
  ret float %y
}`
	nine = `(?i)1091567616|0f41100000` // as a float
)

func text(src string) *ir.Module { return must.Get(parse.Text("k.ll", src)) }

func bitcodeOf(t *testing.T, major int, src string) []byte {
	t.Helper()
	as := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-as", major), "-o", "-")
	as.Stdin, as.Stderr = strings.NewReader(header+src), os.Stderr
	return must.Get(as.Output())
}

func storesNine(t *testing.T, p *nvptx.Program) {
	t.Helper()
	if !regexp.MustCompile(nine).MatchString(p.PTX) || strings.Contains(p.PTX, ".extern") {
		t.Errorf("f(3) was not linked and folded:\n%s", p.PTX)
	}
}

func TestLinksModules(t *testing.T) {
	other := text(square + "\n@v = addrspace(1) global i32 0\ndefine ptx_kernel void @second() { ret void }")
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		for _, tc.Options.Arch = range []target.Arch{target.SM80, target.SM120} {
			if !tc.Serves(tc.Options.Arch) {
				continue
			}
			tc.Options.Link, tc.Options.LineInfo = []nvptx.Library{{Module: other}}, true
			p := compile(t, text(caller), tc.Options)
			if storesNine(t, p); len(p.Kernels) != 2 || len(p.Variables) != 1 || len(p.Warnings) > 0 {
				t.Errorf("got %+v and %v", p.Interface, p.Warnings)
			}
			testenv.Assemble(t, p)
		}
	})
}

// The first library is called by the second, and calls libdevice.
func TestLinksBitcodeOfAnyProducer(t *testing.T) {
	testenv.NeedLibdevice(t)
	for _, major := range []int{14, 22} {
		link := []nvptx.Library{
			{Data: bitcodeOf(t, major, `declare float @__nv_fabsf(float)
				define float @g(float %x) { %y = call float @__nv_fabsf(float %x)  ret float %y }
				define float @unused() { ret float 0.0 }`)},
			{Data: bitcodeOf(t, major, `declare float @g(float)
				define float @f(float %x) { %y = call float @g(float %x)  %z = fmul float %y, %y  ret float %z }`)},
		}
		t.Run(fmt.Sprint(major), func(t *testing.T) {
			eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
				for _, tc.Options.Arch = range []target.Arch{target.SM80, target.SM120} {
					if tc.Options.Link = link; !tc.Serves(tc.Options.Arch) {
						continue
					}
					p := compile(t, text(caller), tc.Options)
					if strings.Contains(p.PTX, "unused") || strings.Contains(p.PTX, ".extern") {
						t.Errorf("too much or too little was linked:\n%s", p.PTX)
					}
					testenv.Assemble(t, p)
				}
			})
		})
	}
}

func TestLinksLibrariesThatCallEachOther(t *testing.T) {
	link := []nvptx.Library{
		{Data: bitcodeOf(t, 19, `declare float @h(float)
			define float @g(float %x) { %y = call float @h(float %x)  ret float %y }`)},
		{Data: bitcodeOf(t, 19, `declare float @g(float)
			define float @f(float %x) { %y = call float @g(float %x)  ret float %y }`+strings.Replace(square, "@f", "@h", 1))},
	}
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		for _, tc.Options.TextIR = range []bool{false, true} {
			tc.Options.Link = link
			storesNine(t, compile(t, text(caller), tc.Options))
		}
	})
}

func TestLinksHalves(t *testing.T) {
	m := text(`declare half @f(half)
		define ptx_kernel void @k(i16 addrspace(1)* %out) {
		  %y = call half @f(half 3.0)  %bits = bitcast half %y to i16  store i16 %bits, i16 addrspace(1)* %out  ret void }`)
	link := []nvptx.Library{{Data: bitcodeOf(t, 14, "define half @f(half %x) { ret half %x }")}}
	eachToolchain(t, func(t *testing.T, tc testenv.Toolchain) {
		tc.Options.Link = link
		if p := compile(t, m, tc.Options); !regexp.MustCompile(`16896|0x4200`).MatchString(p.PTX) {
			t.Errorf("3.0 is not stored:\n%s", p.PTX)
		}
	})
}

func TestLinkErrorsNameTheLine(t *testing.T) {
	opts := pinned(t, "llc-22", target.SM80)
	opts.Format = nvptx.Cubin
	other := func(src string) nvptx.Library { return nvptx.Library{Module: must.Get(parse.Text("other.ll", src))} }
	unrelated := nvptx.Library{Name: "g.ptx", Data: []byte(compile(t, text("define void @g() { ret void }"), pinned(t, "llc-22", target.SM80)).PTX)}
	wrong := "define double @f(double %x) { ret double %x }"
	for _, c := range []struct {
		link      []nvptx.Library
		at, words string
	}{
		{nil, "k.ll:3:", "f is called, but nothing defines it"},
		{[]nvptx.Library{unrelated}, "k.ll:3:", "f is called, but nothing defines it"},
		{[]nvptx.Library{other(wrong)}, "k.ll:1:", "declared as float (float), but defined as double (double) at other.ll:1"},
		{[]nvptx.Library{{Name: "f.bc", Data: bitcodeOf(t, 14, wrong)}}, "k.ll:1:", "defined as double (double) at f.bc"},
		{[]nvptx.Library{other("@f = global i32 0")}, "k.ll:1:", "defined as a variable"},
		{[]nvptx.Library{other(strings.Replace(square, "define", "define internal", 1))}, "k.ll:1:", "private to that module"},
		{[]nvptx.Library{other(square + "\ndefine ptx_kernel void @k() { ret void }")}, "other.ll:5:", "k is also defined at k.ll:2"},
		{[]nvptx.Library{other("define float @f(float %x) { ret float %y\nb: %y = fadd float %x, %x  ret float %y }")}, "other.ll:1:", "dominance"},
		{[]nvptx.Library{{Name: "f.ll", Data: []byte(square)}}, "f.ll is not", "package parse"},
		{[]nvptx.Library{{}}, "Options.Link[0] is empty", "Module"},
		{[]nvptx.Library{{Name: "f.o", Data: []byte("\x7fELF\x02\x01\x01")}}, "f.o: ", "cut off"},
		{[]nvptx.Library{{Name: "f.bc", Data: bitcodeOf(t, 14, square)[:200]}}, "f.bc: ", "not valid bitcode"},
		{[]nvptx.Library{{Name: "f.bc", Data: []byte("BC\xc0\xde")}}, "f.bc: ", "not valid bitcode"},
	} {
		opts.Link = c.link
		if err := refused(t, text(caller), opts, c.words); !strings.HasPrefix(err.Error(), c.at) {
			t.Errorf("want it at %s: %v", c.at, err)
		}
	}
}

func TestLinksObjectsIntoTheCubin(t *testing.T) {
	opts := pinned(t, "libnvvm-13.0", target.SM80)
	opts.Link = []nvptx.Library{{Name: "f.ptx", Data: []byte(compile(t, text(square), opts).PTX)}}
	opts.Format = nvptx.PTX | nvptx.Cubin
	p := compile(t, text(caller), opts)
	if f := must.Get(elf.NewFile(bytes.NewReader(p.Cubin))); f.Section(".text.f") == nil || f.Type != elf.ET_EXEC {
		t.Error("the cubin is not linked")
	}
	if len(p.Objects) != 1 || p.Resources[0].Registers == 0 || len(p.Warnings) > 0 {
		t.Errorf("got %d objects, %+v and %v", len(p.Objects), p.Resources, p.Warnings)
	}
}

// annotated is a kernel that every back end takes as it is. Only conversion adds
// line info, which so shows the way that it went.
const annotated = `define void @k(float addrspace(1)* %out, i16 %n) {
  store float 9.0, float addrspace(1)* %out
  ret void
}
!nvvm.annotations = !{!0}
!0 = !{void (float addrspace(1)*, i16)* @k, !"kernel", i32 1}
!nvvmir.version = !{!1}
!1 = !{i32 2, i32 0}`

func TestBitcodeGoesAsItIsOrIsConverted(t *testing.T) {
	for _, c := range []struct {
		toolchain string
		arch      target.Arch
		producer  int
		src       string
		converted bool
	}{
		{"llc-14", target.SM80, 14, annotated, false}, {"llc-22", target.SM80, 16, annotated, false}, {"llc-16", target.SM80, 19, annotated, true},
		{"libnvvm-13.0", target.SM80, 14, annotated, false}, {"libnvvm-13.0", target.SM80, 16, annotated, true},
		{"libnvvm-12.9", target.SM120, 16, annotated, false}, {"libnvvm-13.0", target.SM120, 22, annotated, true},
		{"libnvvm-13.0", target.SM80, 14, strings.Replace(annotated, "i32 2, i32 0", "i32 1, i32 5", 1), true}, // which it refuses
	} {
		opts := pinned(t, c.toolchain, c.arch)
		opts.LineInfo = true
		p := must.Get(nvptx.CompileBitcode(t.Context(), "k.bc", bitcodeOf(t, c.producer, c.src), opts))
		if storesNine(t, p); strings.Contains(p.PTX, ".file") != c.converted || p.Kernels[0].Params[1].Type.Name != "i16" {
			t.Errorf("%s with bitcode of LLVM %d: want converted to be %v:\n%s", c.toolchain, c.producer, c.converted, p.PTX)
		}
	}
}

func TestBitcodeWithoutADisassembler(t *testing.T) {
	opts := pinned(t, "libnvvm-13.0", target.SM80)
	old, modern := bitcodeOf(t, 14, annotated), bitcodeOf(t, 22, annotated)
	testenv.HideToolchains(t)
	p := must.Get(nvptx.CompileBitcode(t.Context(), "k.bc", old, opts))
	if storesNine(t, p); p.Kernels[0].ParamBytes != 10 || p.Kernels[0].Params[1].Type.Name != "[2 x i8]" {
		t.Errorf("got %+v", p.Kernels)
	}
	_, err := nvptx.CompileBitcode(t.Context(), "k.bc", modern, opts)
	contains(t, fmt.Sprint(err), "k.bc is from LLVM 22, and libNVVM 13.0 reads bitcode up to LLVM 14's", "needs llvm-dis 22 or later")
	_, err = nvptx.CompileBitcode(t.Context(), "k.bc", old[:len(old)/2], opts)
	contains(t, fmt.Sprint(err), "libNVVM 13.0 failed", "k.bc went to it unchecked")
	_, err = nvptx.CompileBitcode(t.Context(), "k.ll", []byte(annotated), opts)
	contains(t, fmt.Sprint(err), "k.ll is not LLVM bitcode")
}
