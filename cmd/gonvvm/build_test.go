package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/nvptx"
)

var linkedFiles = map[string]string{
	"k.ll": `declare i32 @twice(i32)
define ptx_kernel void @k(ptr %out) {
  %x = call i32 @twice(i32 21)
  store i32 %x, ptr %out
  ret void
}`,
	"twice.ll": "define i32 @twice(i32 %x) { %y = add i32 %x, %x  ret i32 %y }",
}

// want runs a command line, and matches all that it prints.
func want(t *testing.T, line string, status int, pattern string) {
	t.Helper()
	if got, stdout, stderr := gonvvm(strings.Fields(line)...); got != status || !regexp.MustCompile(pattern).MatchString(stdout+stderr) {
		t.Errorf("%s: status %d, want %d and %q in:\n%s", line, got, status, pattern, stdout+stderr)
	}
}

func TestBuild(t *testing.T) {
	testenv.Named(t, "libnvvm-13.0")
	testenv.Tool(t, "llvm-dis", 14)
	writeFiles(t, linkedFiles)
	want(t, "build k.ll twice.ll --arch sm_80,sm_90a --arch 120 -o k.gonvvm", 0,
		`^target +kernel +registers +spill stores +spill loads +shared +stack\nsm_80 +k +[1-9]\d*( +0 B){4}\nsm_90a .*\nsm_120 .*\n$`)
	if a := must.Get(nvptx.ReadArtifact("k.gonvvm")); len(a.Programs) != 3 || a.Programs[2].Format() != nvptx.PTX|nvptx.Cubin {
		t.Errorf("got %d programs", len(a.Programs))
	}
	want(t, "ir --bitcode k.ll -o k.bc", 0, "^$")
	want(t, "ir --bitcode twice.ll -o twice.bc", 0, "^$")
	for line, kind := range map[string]object.Kind{
		"k.ll twice.ll --arch sm_80 -o out.cubin": object.Cubin, "k.bc --link twice.bc --arch sm_80 --format ptx -o out": object.PTX,
		"k.ll twice.bc --arch sm_80,sm_120 --format fatbin -o out": object.Fatbin, "k.bc twice.ll --arch sm_90 -o out.ltoir": object.LTOIR,
	} {
		want(t, "build "+line, 0, "")
		if got := object.KindOf(must.Get(os.ReadFile(line[strings.LastIndex(line, " ")+1:]))); got != kind {
			t.Errorf("%s wrote %q", line, got)
		}
	}
	want(t, "ptx k.bc --link twice.bc --arch sm_80", 0, `\b42;`)
	want(t, "ir k.bc", 0, `call i32 @twice`)
	want(t, "run k.bc --link twice.ll --device sim --grid 1 --block 1 --arg i32[1]", 0, `\b42\b`)

	want(t, "ptx twice.ll --arch sm_80 -o twice.ptx", 0, "^$")
	want(t, "build k.ll twice.ptx --arch sm_80 -o out.fatbin", 0, `sm_80 +k`)
	want(t, "ptx k.ll --link twice.ptx --arch sm_80", exitFailure, "twice.ptx is linked as machine code")
	want(t, "build k.ll --arch sm_80,sm_90 -o new.gonvvm", exitFailure, `^k.ll:3:\d+: error: twice is called, but nothing defines it`)
	want(t, "ptx k.gonvvm", exitFailure, "only gonvvm run takes")
	want(t, "run k.gonvvm --arch sm_75 --grid 1 --block 1", exitFailure, "only for sm_80, sm_90a, sm_120")
	if must.ErrOf(os.Stat("new.gonvvm")) == nil {
		t.Error("a failed build left its output")
	}

	const gen = "gen k.ll --package p -o k_gen.go --link twice.ll --arch sm_80,sm_90a "
	want(t, gen+"--format ptx,cubin", 0, "^$")
	want(t, gen+"--format ptx,cubin --check", 0, "^$")
	want(t, gen+"--format cubin --check", exitFailure, "forms was ptx,cubin and is now cubin")
	want(t, gen+"--format ptx,cubin --arch sm_120 --check", exitFailure, "arch was sm_80,sm_90a and is now sm_80,sm_90a,sm_120")
	must.Succeed(t, os.WriteFile("twice.ll", []byte(strings.Replace(linkedFiles["twice.ll"], "add", "mul", 1)), 0o600))
	want(t, gen+"--format ptx,cubin --check", exitFailure, "the linked code has changed")
}

func TestBuildUsage(t *testing.T) {
	for line, words := range map[string]string{
		"":                                  "name one file",
		"k.ll --arch sm_80,sm_91":           "sm_91",
		"k.ll --format elf":                 "unknown --format",
		"k.ll --arch 80,90 -o k.cubin":      "holds one form for one target",
		"k.ll --format ptx -o k.cubin":      "does not go with",
		"k.ll --format fatbin -o k.gonvvm":  "does not go with",
		"k.ll --format ptx --arch sm_80,90": "name the output",
	} {
		want(t, "build "+line, exitUsage, words)
	}
}
