package main

import (
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestRunWithSlicesInAStruct(t *testing.T) {
	testenv.HideToolchains(t)
	t.Chdir(t.TempDir())
	testenv.WriteFile(t, "k.go", "package p\n//gonvvm:kernel\nfunc K(a struct{ pairs [][2]int32; n []int32 }) { a.n[0] = int32(len(a.pairs)) }")
	for _, dialect := range []string{"opaque", "nvvm7"} {
		expect(t, []string{"ir", "k.go", "--dialect", dialect, "-o", dialect + ".ll"}, 0, "")
	}
	for _, file := range []string{"k.go", "opaque.ll", "nvvm7.ll"} {
		expect(t, launch(file, "K", "--device=sim {i32[6],i32[1]}"), 0, "i32[1] [3]")
		expect(t, launch(file, "K", "--device=sim {i32[5],i32[1]}"), exitFailure, "each element of the slice takes 8 bytes")
	}
}
