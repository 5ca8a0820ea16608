// Package readback lets tests check that a module's bitcode says what its text says.
package readback

import (
	"bytes"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/backend/llc"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/bitcode"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/printer"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/ptx"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Lower lowers m with line info.
func Lower(t testing.TB, m *ir.Module, d lower.Dialect, arch target.Arch) *lower.Module {
	t.Helper()
	facts, err := friend.WellFormed(m)
	if err != nil {
		t.Fatal(err)
	}
	return lower.Run(facts.For(arch), lower.Config{Dialect: d, LineInfo: true})
}

// text prints m in the syntax of a dialect: the back ends differ about byval.
func text(m *lower.Module, syntax lower.Dialect) []byte {
	respelt := *m.Lowered
	respelt.LLVM7 = syntax == lower.NVVM7
	return printer.Print(&respelt)
}

// Disassemble checks that llvm-dis, in each of the versions, makes of the bitcode
// exactly the module that opt reads from the text and verifies.
func Disassemble(t *testing.T, m *lower.Module, majors ...int) {
	t.Helper()
	source, code := text(m, lower.Typed), bitcode.Encode(m.Lowered)
	for _, major := range majors {
		want := filter(t, source, testenv.Tool(t, "opt", major), "-S", "-passes=verify")
		same(t, "the IR", settled(want), settled(filter(t, code, testenv.Tool(t, "llvm-dis", major))))
	}
}

var (
	groupUse        = regexp.MustCompile(` #\d+`)
	groupDefinition = regexp.MustCompile(`(?m)^attributes( #\d+) = (.*)$`)
)

// settled sorts the declarations, and writes out the groups of attributes, whose numbers
// follow their order. A back end declares the new names of old intrinsics in any order.
func settled(module string) string {
	groups := map[string]string{}
	for _, match := range groupDefinition.FindAllStringSubmatch(module, -1) {
		groups[match[1]] = match[2]
	}
	var kept, declarations []string
	for line := range strings.Lines(module) {
		if strings.Contains(line, " #") {
			line = groupUse.ReplaceAllStringFunc(line, func(use string) string { return use[:1] + groups[use] })
		}
		switch word, _, _ := strings.Cut(line, " "); word {
		case "declare":
			declarations = append(declarations, line)
		case ";", "attributes":
		default:
			kept = append(kept, line)
		}
	}
	slices.Sort(declarations)
	return strings.Join(append(kept, declarations...), "")
}

// filter runs a tool that must have nothing to remark: LLVM only warns of bad line info.
func filter(t *testing.T, input []byte, tool string, args ...string) string {
	t.Helper()
	var log strings.Builder
	cmd := exec.CommandContext(t.Context(), tool, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	out, err := cmd.Output()
	if err != nil || log.Len() > 0 {
		t.Fatalf("%s: %v\n%.2000s", tool, err, &log)
	}
	return string(out)
}

// Compile checks that a back end makes the same PTX of the bitcode and of the text, and
// returns enough of a program to be assembled.
func Compile(t *testing.T, m *lower.Module, tc testenv.Toolchain, arch target.Arch) *nvptx.Program {
	t.Helper()
	var compiler backend.Compiler = llc.Compiler{Path: tc.Options.LLC}
	if tc.Options.Backend == nvptx.LibNVVM {
		compiler = libnvvm.Compiler{Path: tc.Options.LibNVVM}
	}
	can, err := compiler.Probe(t.Context(), arch)
	if err != nil || len(can.PTX) == 0 {
		t.Fatalf("%s does not serve %v: %v", tc.Name, arch, err)
	}
	job := backend.Job{Arch: arch, PTX: can.PTX[len(can.PTX)-1], LineInfo: m.Lines != nil, Workarounds: workaround.For(can.Backend, arch)}
	if m.Libdevice {
		testenv.NeedLibdevice(t)
		job.Libdevice = toolchain.All(toolchain.Libdevice)[0]
	}
	compile := func(form string, input []byte) (out, log string) {
		job.IR = input
		out, log, err := compiler.Compile(t.Context(), &job)
		if err != nil {
			t.Fatalf("%s on the %s: %v\n%.1000s", tc.Name, form, err, log)
		}
		return ptx.Fixup(out, job.Workarounds), log
	}
	want, wantLog := compile("text", text(m, can.Dialect))
	got, log := compile("bitcode", bitcode.Encode(m.Lowered))
	same(t, "the PTX", want+wantLog, got+log)
	if out, err := ptx.Scan(got); err != nil {
		t.Fatal(err)
	} else if slices.ContainsFunc(out.Externs, ll.IsIntrinsicName) {
		t.Errorf("%s does not know all of %v", tc.Name, out.Externs)
	}
	return &nvptx.Program{PTX: got, Arch: arch, PTXVersion: job.PTX, Compiler: can.Name}
}

// Default checks that Options.TextIR changes nothing in the PTX.
func Default(t *testing.T, m *ir.Module, options nvptx.Options) {
	t.Helper()
	compile := func(asText bool) string {
		options.TextIR = asText
		p, err := nvptx.Compile(t.Context(), m, options)
		if testenv.SkipNoLibdevice(t, err); err != nil {
			t.Fatal(err)
		}
		return p.PTX
	}
	same(t, "libNVVM's PTX", compile(true), compile(false))
}

func same(t *testing.T, what, fromText, fromBitcode string) {
	t.Helper()
	if fromText != fromBitcode {
		t.Errorf("%s differs (-text +bitcode):\n%.3000s", what, cmp.Diff(strings.Split(fromText, "\n"), strings.Split(fromBitcode, "\n")))
	}
}
