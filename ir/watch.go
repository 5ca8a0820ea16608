package ir

import (
	"path"
	"runtime"
	"strings"

	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/ir/internal/callers"
	"github.com/gonvvm/gonvvm/ir/internal/slip"
)

// Package kernel has its builders watched for the slips that only its user's Go source shows.

func (b *Builder) startWatch() {
	if b != nil && b.watch == nil {
		b.watch = &slip.Watch{Stack: usersCalls}
	}
}

func (b *Builder) note(at site, inst llir.Instruction) {
	if b.watch != nil && at.pc != 0 {
		b.watch.Note(at.pc, inst)
	}
}

// control begins a loop or a branch, which lasts until end is called.
func (b *Builder) control(at site, isLoop bool) (end func()) {
	if b.watch == nil || at.pc == 0 {
		return func() {}
	}
	var pcs [slip.Depth]uintptr
	n := 0
	callers.First(func(pc uintptr) bool {
		if isUsers(pc) {
			pcs[n], n = pc, n+1
		}
		return n == len(pcs) || n == 1 && !isLoop
	})
	return b.watch.Control(pcs, isLoop)
}

// usersCalls returns the calls outside the library that lead to the one in progress.
func usersCalls() (calls []slip.Call) {
	pcs, name := make([]uintptr, 256), ""
	for frames, more := runtime.CallersFrames(pcs[:runtime.Callers(0, pcs)]), true; more && len(calls) < slip.Depth; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); {
		case frame.File == generated || frame.Function == "runtime.Callers":
		case !inLibrary(frame.File):
			calls, name = append(calls, slip.Call{File: frame.File, Line: frame.Line, Name: name}), ""
		case len(calls) > 0:
			return calls
		case path.Dir(frame.File) == root()+"/kernel":
			name = strings.TrimPrefix(path.Ext(strings.TrimSuffix(frame.Function, "[...]")), ".")
		}
	}
	return calls
}
