package callers

import (
	"runtime"
	"slices"
	"testing"
)

//go:noinline
func nested(levels int) (got, want []uintptr) {
	if levels > 0 {
		return nested(levels - 1)
	}
	want = make([]uintptr, 100)
	want = want[:runtime.Callers(2, want)]
	if First(func(pc uintptr) bool { got = append(got, pc); return false }) != 0 {
		return nil, want
	}
	return got, want
}

func TestAgreesWithTheRuntime(t *testing.T) {
	const levels = 20
	// Further out stand the wrappers of go statements, which the runtime leaves out.
	if got, want := nested(levels); len(got) <= len(want) || !slices.Equal(got[1:levels+3], want[:levels+2]) {
		t.Errorf("got %x, want %x", got, want)
	}
}
