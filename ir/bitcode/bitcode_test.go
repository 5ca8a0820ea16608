package bitcode_test

import (
	"bytes"
	"fmt"
	"log"
	"os/exec"
	"strings"
	"testing"

	llir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/bitcode"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func ExampleEncode() {
	m := ir.NewModule()
	m.NewKernel("idle").Define(func(*ir.Builder) {})
	code, err := bitcode.Encode(m, bitcode.Options{Arch: target.SM90, LineInfo: true})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%q\n", code[:4])
	// Output: "BC\xc0\xde"
}

func TestFaultsAreReported(t *testing.T) {
	failed, unfinished := ir.NewModule(), llir.NewModule()
	failed.Fail("it went wrong", "put it right")
	unfinished.NewFunc("f", types.Void).NewBlock("entry")
	for _, m := range []*ir.Module{failed, ir.FromLLIR(unfinished)} {
		_, want := m.Text(ir.NVVM7, 0)
		if code, err := bitcode.Encode(m, bitcode.Options{}); code != nil || !errors.As(err, new(ir.Diagnostics)) || err.Error() != want.Error() {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := bitcode.Encode(ir.NewModule(), bitcode.Options{Arch: 7}); !errors.Is(err, target.ErrUnknownArch) {
		t.Errorf("got %v", err)
	}
}

// llc 14 does not know the first call, and LLVM 7 neither the second nor fneg.
func TestOnlyWhatEveryBackEndKnows(t *testing.T) {
	m, err := parse.Text("k.ll", `define float @f(i32 %x) {
		%id = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
		%most = call i32 @llvm.smax.i32(i32 %id, i32 %x)
		%real = sitofp i32 %most to float
		%root = call float @llvm.sqrt.f32(float %real)
		%minus = fneg float %root
		ret float %minus
	}`)
	if err != nil {
		t.Fatal(err)
	}
	code, err := bitcode.Encode(m, bitcode.Options{Arch: target.SM90, LineInfo: true})
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "llvm-dis", 14))
	cmd.Stdin = bytes.NewReader(code)
	out, err := cmd.CombinedOutput()
	for phrase, want := range map[string]bool{
		"@llvm.nvvm.read": false, "@llvm.smax": false, "fneg": false, "%clusterid.x;": true, "@llvm.sqrt": true, "DILocation(line: 6,": true,
	} {
		if err != nil || strings.Contains(string(out), phrase) != want {
			t.Fatalf("%v; %q should be there: %v\n%s", err, phrase, want, out)
		}
	}
}
