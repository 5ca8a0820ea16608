package verify_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/internal/testing/marked"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
	"github.com/gonvvm/gonvvm/verify"
)

var update = flag.Bool("update", false, "rewrite the table in docs/rules.md")

// A sample is a file of IR whose first line names its target.
type sample struct {
	path, text string
	arch       target.Arch
	module     *ir.Module
}

func samples(t *testing.T, pattern string) []sample {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatal("no files match", pattern, err)
	}
	var all []sample
	for _, path := range paths {
		data, err := os.ReadFile(path)
		s := sample{path: path, text: string(data)}
		if err == nil {
			s.arch, err = target.Parse(regexp.MustCompile(`sm_\w+`).FindString(s.text))
		}
		if err == nil {
			s.module, err = parse.File(path)
		}
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, s)
	}
	return all
}

func (s sample) verify(t *testing.T, disable ...string) ir.Diagnostics {
	t.Helper()
	found, err := verify.Module(s.module, verify.Options{Arch: s.arch, DisableRules: disable})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// The marked lines get their diagnostic, the lines between them get none, and
// every rule is tripped somewhere.
func TestRules(t *testing.T) {
	// The parser finds the first before the rule; see the tests of package ir. The others are in those of package kernel.
	tripped := map[string]bool{"symbols": true, "go-variable": true, "dropped-result": true}
	for _, s := range samples(t, "testdata/*.ll") {
		found := s.verify(t)
		marked.Check(t, s.path, found)
		for _, d := range found {
			tripped[d.Rule] = true
		}
	}
	for _, r := range verify.Rules() {
		if !tripped[r.Name] {
			t.Errorf("no test trips rule %s", r.Name)
		}
	}
}

func TestInvalidCases(t *testing.T) {
	for _, s := range samples(t, "../testdata/cases/invalid/*.ll") {
		var want, got []int
		if before, _, illFormed := strings.Cut(s.text, "; <- here"); illFormed {
			want = []int{strings.Count(before, "\n") + 1}
		}
		found := s.verify(t)
		for _, d := range found {
			got = append(got, d.Pos.Line)
		}
		if !slices.Equal(got, want) || (found.Err() != nil) != (want != nil) || (want == nil) != strings.HasSuffix(s.path, ".ok.ll") {
			t.Errorf("%s: want an error at line %v, got\n%v", s.path, want, found)
		}
	}
}

// What the verifier passes, every back end compiles.
func TestPassedCasesCompile(t *testing.T) {
	all := append(samples(t, "../testdata/cases/portable/*.ll"), samples(t, "../testdata/cases/invalid/*.ok.ll")...)
	for _, tc := range testenv.Toolchains(t) {
		t.Run(tc.Name, func(t *testing.T) {
			t.Parallel()
			for _, s := range all {
				for _, tc.Options.Arch = range []target.Arch{s.arch, target.SM100} {
					if !tc.Serves(tc.Options.Arch) {
						continue
					}
					p, err := nvptx.Compile(t.Context(), s.module, tc.Options)
					if err != nil || len(p.Warnings) > 0 {
						t.Fatalf("%s for %v: %v %v", s.path, tc.Options.Arch, err, p)
					}
					testenv.Assemble(t, p)
				}
			}
		})
	}
}

func TestOurKernelsAreClean(t *testing.T) {
	for _, arch := range target.All() {
		if found, err := verify.Module(kernels.Module(kernels.Names...), verify.Options{Arch: arch}); err != nil || len(found) > 0 {
			t.Errorf("%v: %v %v", arch, err, found)
		}
	}
}

func TestDisable(t *testing.T) {
	s := samples(t, "testdata/convergence.ll")[0]
	left := s.verify(t, "divergent-barrier", "divergent-warp", "convergent-asm")
	if len(left) != 2 || left.Err() != nil {
		t.Errorf("want two warnings and no error, got\n%v", left)
	}
	for name, want := range map[string]string{"early-exits": "did you mean early-exit?", "dominance": "cannot be switched off"} {
		if _, err := verify.Module(s.module, verify.Options{DisableRules: []string{name}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestDocsListTheRules(t *testing.T) {
	const path, header = "../docs/rules.md", "| Rule | Severity | What must hold |\n|---|---|---|\n"
	table := header
	for _, r := range verify.Rules() {
		severity := r.Severity.String()
		if r.Required {
			severity = "required"
		}
		table += fmt.Sprintf("| `%s` | %s | %s |\n", r.Name, severity, r.Doc)
	}
	data, err := os.ReadFile(path)
	before, rest, _ := strings.Cut(string(data), header)
	_, after, _ := strings.Cut(rest, "\n\n")
	want := before + table + "\n" + after
	if err == nil && *update {
		data, err = []byte(want), os.WriteFile(path, []byte(want), 0o644)
	}
	if diff := cmp.Diff(want, string(data)); err != nil || diff != "" {
		t.Errorf("run go test ./verify -update: %v\n%s", err, diff)
	}
}
