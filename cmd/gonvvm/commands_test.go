package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

const (
	divergent = "../../testdata/cases/invalid/barrier_divergent.ll"
	correct   = "../../testdata/cases/invalid/barrier_divergent.ok.ll"
)

func TestVerifyShowsTheLine(t *testing.T) {
	status, stdout, stderr := gonvvm("verify", correct, divergent)
	want := divergent + `:17:3: error: some threads of the block can miss this barrier: the branch at line 13 depends on tid.x, read at line 11 [divergent-barrier]
  |   call void @llvm.nvvm.barrier0() ; <- here
  |   ^
  hint: move it out of the branch, or make the condition the same for the whole block
`
	if diff := cmp.Diff(want, stderr); status != exitFailure || stdout != "" || diff != "" {
		t.Errorf("status %d, stdout %q\n%s", status, stdout, diff)
	}
	if status, stdout, stderr := gonvvm("verify", divergent, "--disable", "divergent-barrier"); status != 0 || stdout+stderr != "" {
		t.Errorf("status %d: %s%s", status, stdout, stderr)
	}
}

func TestVerifyJSON(t *testing.T) {
	if status, stdout, _ := gonvvm("verify", "--json", correct); status != 0 || stdout != "[]\n" {
		t.Errorf("status %d, stdout %q", status, stdout)
	}
	status, stdout, stderr := gonvvm("verify", "--json", "missing.ll", "../../go.mod", divergent)
	var got []struct {
		File, Severity, Rule, Message, Hint string
		Line, Column                        int
	}
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || status != exitFailure || stderr != "" || len(got) != 3 {
		t.Fatalf("status %d, %v: %s%s", status, err, stdout, stderr)
	}
	if last := got[2]; got[0].Rule != "input" || got[1].Rule != "syntax" ||
		last.File != divergent || last.Line != 17 || last.Column != 3 || last.Severity != "error" || last.Hint == "" {
		t.Error(stdout)
	}
}

func TestIRFromStandardInput(t *testing.T) {
	var stdout, stderr strings.Builder
	status := run([]string{"ir", "-", "--dialect", "nvvm7"}, strings.NewReader("define ptx_kernel void @k(ptr %p) {\nret void\n}"), &stdout, &stderr)
	if status != 0 || !strings.Contains(stdout.String(), "define void @k(i8* %p)") {
		t.Errorf("status %d: %s%s", status, &stdout, &stderr)
	}
}

func TestOutputIsWholeOrUntouched(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out.ll")
	_, want, _ := gonvvm("ir", correct)
	for _, input := range []string{correct, divergent} {
		status, stdout, _ := gonvvm("ir", input, "-o", path)
		got, err := os.ReadFile(path)
		if entries, _ := os.ReadDir(dir); err != nil || string(got) != want || len(entries) != 1 || stdout != "" || (status == 0) != (input == correct) {
			t.Errorf("%s: status %d, %v, %d files", input, status, err, len(entries))
		}
	}
	if status, _, stderr := gonvvm("ir", correct, "-o", filepath.Join(dir, "no", "out.ll")); status != exitFailure || !strings.Contains(stderr, "out.ll") {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestPTX(t *testing.T) {
	testenv.Named(t, "libnvvm-13.0")
	status, stdout, stderr := gonvvm("ptx", correct, "--arch", "9.0", "--backend", "libnvvm")
	if status != 0 || stderr != "" || !strings.Contains(stdout, ".target sm_90") || !strings.Contains(stdout, "bar.sync") {
		t.Errorf("status %d: %s%s", status, stdout, stderr)
	}
	if status, stdout, stderr := gonvvm("ptx", divergent); status != exitFailure || stdout != "" || !strings.Contains(stderr, ":17:3: error") {
		t.Errorf("status %d: %s%s", status, stdout, stderr)
	}
}

func TestWrongFlags(t *testing.T) {
	for want, args := range map[string][]string{
		"one file": {"ir"}, "name some files": {"verify"}, "sm_121a": {"ptx", correct, "--arch", "sm_99"},
		"nvvm7, typed or opaque": {"ir", correct, "--dialect", "x"}, "did you mean limits?": {"verify", correct, "--disable", "limit"},
		"leave out --dialect": {"ir", correct, "--bitcode", "--dialect", "opaque"}, "needs --bitcode": {"ir", correct, "--line-info"},
	} {
		if status, _, stderr := gonvvm(args...); status != exitUsage || !strings.Contains(stderr, want) {
			t.Errorf("%q: status %d: %s", args, status, stderr)
		}
	}
}

func TestLineInfoFlag(t *testing.T) {
	testenv.Toolchains(t)
	for _, args := range [][]string{{"ptx"}, {"gen", "--package", "p"}} {
		status, stdout, stderr := gonvvm(append(args, correct, "--line-info")...)
		if status != 0 || !strings.Contains(stdout, ".loc") || !strings.Contains(stdout, "barrier_divergent.ok.ll\"") {
			t.Errorf("%v: status %d: %s%s", args, status, stdout, stderr)
		}
	}
}
