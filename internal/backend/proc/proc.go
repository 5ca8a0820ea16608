// Package proc starts helper processes that do not outlive their use.
package proc

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/parallel"
)

// drainTime bounds the wait for output that a dead process's children hold open.
const drainTime = 2 * time.Second

// Command is like exec.CommandContext, but cancelling also kills the processes
// that the command has started, as a wrapper script does.
func Command(ctx context.Context, path string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.WaitDelay = drainTime
	ownGroup(cmd)
	return cmd
}

// Pipe runs stages, made by [Command], as a shell pipeline. It returns the output of
// the last, and what they all wrote to standard error. When it returns, none runs.
func Pipe(input []byte, stages ...*exec.Cmd) (output []byte, log string, err error) {
	// Linux ties a child to the thread that started it, so that thread must last.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	var out bytes.Buffer
	logs := make([]Log, len(stages))
	for i, cmd := range stages {
		cmd.Stderr = &logs[i]
		dieWithParent(cmd)
	}
	stages[0].Stdin, stages[len(stages)-1].Stdout = bytes.NewReader(input), &out
	started, err := start(stages)
	if err != nil {
		for _, cmd := range started {
			_ = cmd.Cancel() // it may have ended
			_ = cmd.Wait()
		}
		return nil, "", err
	}
	blamed, err := wait(stages)
	if err != nil {
		return nil, logs[blamed].String(), errors.Wrap(err, stages[blamed].Path)
	}
	for i := range logs {
		log += logs[i].String()
	}
	return out.Bytes(), log, nil
}

// start joins the stages and starts as many as it can.
func start(stages []*exec.Cmd) (started []*exec.Cmd, err error) {
	for i, cmd := range stages[1:] {
		r, w, err := os.Pipe()
		if err != nil {
			return nil, errors.WithStack(err)
		}
		defer Close(r, w) // the children have their own copies
		stages[i].Stdout, cmd.Stdin = w, r
	}
	for i, cmd := range stages {
		if err := cmd.Start(); err != nil {
			return stages[:i], errors.WithStack(err)
		}
	}
	return stages, nil
}

// wait returns the first stage that failed for a reason of its own, and not
// because a later one stopped reading.
func wait(stages []*exec.Cmd) (blamed int, err error) {
	errs := make([]error, len(stages))
	parallel.For(len(stages), len(stages), func(i int) { errs[i] = stages[i].Wait() })
	for i, e := range errs {
		if e != nil && (err == nil || lostReader(stages[blamed].ProcessState)) {
			blamed, err = i, e
		}
	}
	return blamed, err
}

// Killed reports whether err is that of a process which something else ended, as when memory
// runs out. That says nothing about the tool or its input, so no other tool may take its place.
func Killed(err error) bool {
	var exit *exec.ExitError
	return errors.As(err, &exit) && exit.ProcessState != nil && stoppedFromOutside(exit.ProcessState)
}

// Close closes ends of pipes, which cannot lose data.
func Close(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// maxLog bounds what a [Log] keeps.
const maxLog = 64 << 10

// Log keeps the start of what a process writes. It is safe for concurrent use.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

// Write implements [io.Writer]. It never fails.
func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text.Write(p[:min(len(p), maxLog-l.text.Len())])
	return len(p), nil
}

// String returns what has been kept.
func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Reset forgets what has been kept.
func (l *Log) Reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.text.Reset()
}
