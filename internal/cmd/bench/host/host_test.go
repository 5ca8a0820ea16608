package host

import (
	"testing"
	"time"
)

func TestBothBuildersMakeTheSameCode(t *testing.T) {
	for name, w := range map[string]workload{"mixed": mixed(500), "branches": branches(50), "kernels": manyKernels(20)} {
		if _, err := w.checkedText(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestOtherCodeIsRefused(t *testing.T) {
	other := workload{{{op: floatAdd}}}.buildBare()
	if err := (workload{{{op: floatMul}}}).matches(other); err == nil {
		t.Error("a sum passes for a product")
	}
}

func TestInitTime(t *testing.T) {
	const trace = "init runtime @0.026 ms, 0.25 ms clock, 0 bytes, 0 allocs\ninit os @1.2 ms, 1.5 ms clock, 9 bytes, 1 allocs\nusage: bench\n"
	if got, err := initTime(trace); got != 1750*time.Microsecond || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := initTime("usage: bench\n"); err == nil {
		t.Error("no trace counts as no time")
	}
}

func TestTheTypedBuilderMakesTheSameCode(t *testing.T) {
	if err := mixed(500).checkTyped(); err != nil {
		t.Error(err)
	}
}
