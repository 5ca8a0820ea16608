package gosrc_test

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
	"github.com/gonvvm/gonvvm/kernel/gosrc/testdata/operations"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// operationsIn compiles one file of testdata/operations.
func operationsIn(name string, opts gosrc.Options) *ir.Module {
	return must(gosrc.Text(name, string(must(operations.Source.ReadFile(name))), opts))
}

// runOperations checks m on the simulator, and the PTX of one back end there too. With -every, and in a
// recording or a replay, it takes every back end that knows the target, and the GPU.
func runOperations(t *testing.T, m *ir.Module, toolchain string, least target.Arch, version target.PTX, check func(*testing.T, *gputest.GPU)) {
	t.Helper()
	if *every || os.Getenv("GONVVM_RECORD")+os.Getenv("GONVVM_REPLAY") != "" {
		gputest.RunWith(t, least, version, m, check)
		return
	}
	t.Run("sim", func(t *testing.T) { check(t, gputest.Simulate(t, m)) })
	t.Run(toolchain, func(t *testing.T) {
		check(t, gputest.SimulatePTX(t, gputest.Compile(t, m, toolchain, max(least, target.SM75))))
	})
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%.2000s", what, diff)
	}
}

// tabulate returns f(0) to f(n-1).
func tabulate[T any](n int, f func(i int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = f(i)
	}
	return list
}
