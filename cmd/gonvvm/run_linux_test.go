package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

const roleVariable = "GONVVM_TEST_ROLE"

// TestMain lets the test binary stand in for the command, and for a driver that prints.
func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "command":
		main()
	case "driver":
		out, err := reserveStdout(os.Stdout)
		fmt.Print("printf")
		fmt.Fprint(out, "result ", err)
	default:
		os.Exit(m.Run())
	}
}

func child(t *testing.T, role string, args ...string) (cmd *exec.Cmd, stderr *strings.Builder) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd, stderr = exec.CommandContext(ctx, os.Args[0], args...), new(strings.Builder)
	cmd.Env, cmd.Stderr = append(os.Environ(), roleVariable+"="+role), stderr
	return cmd, stderr
}

func TestReserveStdout(t *testing.T) {
	cmd, stderr := child(t, "driver")
	if stdout, err := cmd.Output(); err != nil || string(stdout) != "result <nil>" || stderr.String() != "printf" {
		t.Errorf("%v: stdout %q, stderr %q", err, stdout, stderr)
	}
}

// This and the next run on the GPU if there is one.
func TestRunKeepsPrintfOutOfJSON(t *testing.T) {
	cmd, stderr := child(t, "command", launch(kernels, "talk", "--json")...)
	if stdout, err := cmd.Output(); err != nil || !json.Valid(stdout) || !strings.Contains(stderr.String(), "hello\n") {
		t.Errorf("%v: stdout %q, stderr %q", err, stdout, stderr)
	}
}

func TestRunTimesOut(t *testing.T) {
	cmd, stderr := child(t, "command", launch(kernels, "endless", "--timeout=2s --max-steps=1000000000000 i32[1]")...)
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(stderr.String(), "--timeout of 2s") {
		t.Errorf("%v: %s", err, stderr)
	}
}

func TestRunIsInterrupted(t *testing.T) {
	cmd, stderr := child(t, "command", launch(kernels, "endless", "--device=sim --max-steps=1000000000000 i32[1]")...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	testenv.Eventually(t, "the kernel has run for a while", func() bool {
		const userTicks = 13                                                  // the field, in hundredths of a second
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", cmd.Process.Pid)) // it stays until Wait
		ticks, _ := strconv.Atoi(strings.Fields(string(stat))[userTicks])
		return ticks > 30
	})
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailure || !strings.Contains(stderr.String(), "was interrupted") {
		t.Errorf("%v: %s", err, stderr)
	}
}
