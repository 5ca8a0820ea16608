package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestIRAsBitcode(t *testing.T) {
	status, plain, stderr := gonvvm("ir", correct, "--bitcode")
	if status != 0 || stderr != "" || !strings.HasPrefix(plain, "BC\xC0\xDE") || strings.Contains(plain, filepath.Base(correct)) {
		t.Errorf("status %d: %q %s", status, plain, stderr)
	}
	path := filepath.Join(t.TempDir(), "k.bc")
	status, _, stderr = gonvvm("ir", correct, "--bitcode", "--dialect", "nvvm7", "--line-info", "-o", path)
	if lined, err := os.ReadFile(path); err != nil || status != 0 || !strings.Contains(string(lined), filepath.Base(correct)) {
		t.Errorf("status %d, %v: %q %s", status, err, lined, stderr)
	}
	if status, stdout, stderr := gonvvm("ir", divergent, "--bitcode"); status != exitFailure || stdout != "" || !strings.Contains(stderr, ":17:3: error") {
		t.Errorf("status %d: %s%s", status, stdout, stderr)
	}
}

func TestBitcodeIsNotForATerminal(t *testing.T) {
	testenv.NeedLinux(t)
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0) // a new one, of our own
	if err != nil {
		t.Skip(err)
	}
	defer terminal.Close()
	var stderr strings.Builder
	if status := run([]string{"ir", correct, "--bitcode"}, nil, terminal, &stderr); status != exitUsage || !strings.Contains(stderr.String(), "terminal") {
		t.Errorf("status %d: %s", status, &stderr)
	}
	if status := run([]string{"ir", correct, "--bitcode", "-o", os.DevNull}, nil, terminal, &stderr); status != 0 {
		t.Errorf("status %d: %s", status, &stderr)
	}
}
