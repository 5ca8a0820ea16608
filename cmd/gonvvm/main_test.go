package main

import (
	"strings"
	"testing"
)

// gonvvm runs a command line with no input.
func gonvvm(args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	status = run(args, strings.NewReader(""), &out, &errs)
	return status, out.String(), errs.String()
}

func TestWrongUsage(t *testing.T) {
	for _, args := range [][]string{{}, {"docter"}, {"--nope"}, {"doctor", "--nope"}, {"doctor", "extra"}} {
		status, stdout, stderr := gonvvm(args...)
		if status != exitUsage || stdout != "" || !strings.Contains(stderr, "--help") {
			t.Errorf("%q: status %d, stdout %q, stderr %q", args, status, stdout, stderr)
		}
	}
}

func TestHelp(t *testing.T) {
	if status, stdout, stderr := gonvvm("--help"); status != 0 || !strings.Contains(stdout, "doctor") || stderr != "" {
		t.Errorf("status %d, stdout %q, stderr %q", status, stdout, stderr)
	}
}

func TestEmptyInputIsRefused(t *testing.T) {
	for _, command := range []string{"ir", "ptx", "verify"} {
		if status, stdout, stderr := gonvvm(command, "-"); status == 0 || stdout != "" || !strings.Contains(stderr, "<stdin> is empty") {
			t.Errorf("%s: status %d, stdout %q, stderr %q", command, status, stdout, stderr)
		}
	}
}
