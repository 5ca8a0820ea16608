package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestInputsAreNeverReplaced(t *testing.T) {
	files := map[string]string{
		"k.ll": genInput, "lib.ll": linkedFiles["twice.ll"], "lib": linkedFiles["twice.ll"], "data": `{"N": 1}`,
		"k.ll.tmpl": `{{include "part"}}`, "part": "; {{.N}}\n" + genInput,
		"k.go": "package p\n\n//gonvvm:kernel\nfunc K() {}\n", "k_test.go": "package p\n",
	}
	writeFiles(t, files)
	must.Succeed(t, os.Symlink("k.ll", "soft"))
	must.Succeed(t, os.Link("k.ll", "hard"))
	must.Succeed(t, os.Symlink("k_test.go", "sibling"))
	for _, command := range []string{"ir ", "ptx ", "build "} {
		for _, line := range []string{
			"k.ll -o k.ll", "k.ll -o soft", "soft -o ./k.ll", "k.ll -o hard", "k.ll.tmpl --data data -o data",
			"k.ll.tmpl --data data -o part", ". -o sibling", "k.go -o sibling",
		} {
			want(t, command+line, exitFailure, "is the input")
		}
		want(t, command+". -o k.go", exitUsage, "does not go with the name")
	}
	want(t, "ptx k.ll --link lib.ll -o lib.ll", exitFailure, "is the input")
	want(t, "build k.ll lib -o lib", exitFailure, "is the input")
	stdin := must.Get(os.Open("k.ll"))
	defer stdin.Close()
	if stderr := new(strings.Builder); run([]string{"ir", "-", "-o", "k.ll"}, stdin, stderr, stderr) != exitFailure {
		t.Error(stderr)
	}
	for name, text := range files {
		if got := string(must.Get(os.ReadFile(name))); got != text {
			t.Errorf("%s is now %q", name, got)
		}
	}
}

func TestOutputNameFitsItsForm(t *testing.T) {
	for _, line := range []string{
		"ptx k -o x.cubin", "ptx k -o x.FATBIN", "ptx k -o x.o", "ir k -o x.bc", "ir k -o x.ptx", "ir k --bitcode -o x.ll",
		"build k -o x.bc", "build k --format ptx -o x.CUBIN", "gen k --package p -o x.gonvvm",
	} {
		want(t, line, exitUsage, "does not go with the name")
	}
}

func TestOutputLinksAndModes(t *testing.T) {
	writeFiles(t, map[string]string{"k.ll": genInput, "fixed": "old"})
	_, text, _ := gonvvm("ir", "k.ll")
	must.Succeed(t, os.MkdirAll("a/b", 0o777))
	for link, target := range map[string]string{"short": "a/b", "a/b/link": "../absent", "loop": "loop"} {
		must.Succeed(t, os.Symlink(target, link))
	}
	must.Succeed(t, os.Chmod("fixed", 0o444))
	want(t, "ir k.ll -o short/link", 0, "^$")
	want(t, "ir k.ll -o loop", exitFailure, "too many levels")
	want(t, "ir k.ll -o fixed", exitFailure, "write fixed: permission denied")
	if string(must.Get(os.ReadFile("a/absent"))) != text || string(must.Get(os.ReadFile("fixed"))) != "old" {
		t.Error("a file has the wrong text")
	}
}

func TestOutputToADescriptorIsAdded(t *testing.T) {
	dir := t.TempDir()
	_, text, _ := gonvvm("ir", correct)
	log := must.Get(os.Create(filepath.Join(dir, "log")))
	defer log.Close()
	for _, descriptor := range []string{"1", "3"} {
		link := filepath.Join(dir, descriptor)
		must.Succeed(t, os.Symlink("/proc/self/fd/"+descriptor, link))
		must.Get(log.WriteString("line\n"))
		cmd, stderr := child(t, "command", "ir", correct, "-o", link)
		if cmd.ExtraFiles = []*os.File{log}; descriptor == "1" {
			cmd.Stdout = log
		}
		if err := cmd.Run(); err != nil {
			t.Fatal(err, stderr)
		}
	}
	if got := string(must.Get(os.ReadFile(log.Name()))); got != strings.Repeat("line\n"+text, 2) {
		t.Errorf("the log is:\n%s", got)
	}
}

func TestPipesAreReadOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"k.ll.tmpl": `{{include "part"}}`, "part": "{{.N}} oops", "data": `{"N": 1}`} {
		must.Succeed(t, syscall.Mkfifo(name, 0o600))
		go func() { _ = os.WriteFile(name, []byte(text), 0) }() // the reader shows a failure
	}
	want(t, "verify k.ll.tmpl k.ll.tmpl --data data", exitFailure, `\| \{\{.N\}\} oops`)
}

func TestAWaitForInputEnds(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "k.ll")
	must.Succeed(t, syscall.Mkfifo(pipe, 0o600))
	cmd, stderr := child(t, "command", "ir", pipe)
	must.Succeed(t, cmd.Start())
	writer := must.Get(os.OpenFile(pipe, os.O_WRONLY, 0)) // it waits for the reader
	defer writer.Close()
	must.Succeed(t, cmd.Process.Signal(os.Interrupt))
	if err := cmd.Wait(); !strings.Contains(stderr.String(), "was interrupted") {
		t.Errorf("%v: %s", err, stderr)
	}
	cmd, stderr = child(t, "command", "run", pipe, "--grid=1", "--block=1", "--timeout=1ms")
	if err := cmd.Run(); !strings.Contains(stderr.String(), "--timeout of 1ms") {
		t.Errorf("%v: %s", err, stderr)
	}
}

func TestTerminationLeavesNoFolder(t *testing.T) {
	testenv.Named(t, "libnvvm-13.0")
	dir, scratch := t.TempDir(), t.TempDir()
	ptxas := filepath.Join(dir, "ptxas")
	must.Succeed(t, os.WriteFile(ptxas, []byte(`#!/bin/sh
case "$*" in *module.ptx*) kill -TERM $PPID; exec sleep 60;; esac
exec '`+toolchain.All(toolchain.PTXAS)[0]+`' "$@"
`), 0o755))
	cmd, stderr := child(t, "command", "build", correct, "--arch=sm_80,sm_90", "-o", filepath.Join(dir, "k.gonvvm"))
	cmd.Env = append(cmd.Env, "TMPDIR="+scratch, "GONVVM_PTXAS="+ptxas)
	err := cmd.Run()
	if left := must.Get(os.ReadDir(scratch)); len(left) > 0 || !strings.Contains(stderr.String(), "was interrupted") {
		t.Errorf("%v, and %v is left: %s", err, left, stderr)
	}
}
