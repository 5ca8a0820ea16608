package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestIntrinsicsSearch(t *testing.T) {
	for pattern, want := range map[string]string{
		"REDUX.sync.um":          "llvm.nvvm.redux.sync.umax llvm.nvvm.redux.sync.umin",
		"tid.[xy]":               "llvm.nvvm.read.ptx.sreg.tid.x llvm.nvvm.read.ptx.sreg.tid.y",
		"llvm.nvvm.prefetchu.l?": "llvm.nvvm.prefetchu.L1",
		"*erfinv*":               "__nv_erfinv __nv_erfinvf",
		"llvm.sqrt.v4f32":        "llvm.sqrt",
	} {
		status, stdout, stderr := gonvvm("intrinsics", pattern)
		var names []string
		for line := range strings.Lines(stdout) {
			names = append(names, strings.Fields(line)[0])
		}
		if got := strings.Join(names, " "); status != 0 || got != "NAME "+want {
			t.Errorf("%s: status %d, names %s\n%s", pattern, status, got, stderr)
		}
	}
}

func TestIntrinsicsJSON(t *testing.T) {
	var got []map[string]any
	_, stdout, _ := gonvvm("intrinsics", "--json", "wgmma.fence")
	if err := json.Unmarshal([]byte(stdout), &got); err != nil {
		t.Fatal(err)
	}
	want := []map[string]any{{
		"name": "llvm.nvvm.wgmma.fence.sync.aligned", "signature": "void()", "effects": []any{"reads", "writes", "convergent", "syncs-warp"},
		"min_arch": "sm_90a", "min_ptx": "8.0", "targets": []any{"sm_90a"},
		"backends": []any{"llc 19", "llc 22", "libNVVM up to sm_90a"}, "native": []any{"llc 22"},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	_, stdout, _ = gonvvm("intrinsics", "--json")
	if err := json.Unmarshal([]byte(stdout), &got); err != nil || len(got) < 2569 {
		t.Errorf("without a pattern: %d entries, %v", len(got), err)
	}
}

func TestIntrinsicsWithoutAMatch(t *testing.T) {
	if status, stdout, stderr := gonvvm("intrinsics", "nanoslep"); status != exitFailure || stdout != "" || !strings.Contains(stderr, "nanosleep") {
		t.Errorf("status %d, stdout %q, stderr %q", status, stdout, stderr)
	}
	if status, stdout, _ := gonvvm("intrinsics", "--json", "no such thing"); status != exitFailure || stdout != "[]\n" {
		t.Errorf("status %d, stdout %q", status, stdout)
	}
	for _, args := range [][]string{{"intrinsics", "mma.["}, {"intrinsics", "a", "b"}} {
		if status, _, stderr := gonvvm(args...); status != exitUsage {
			t.Errorf("%q: status %d, stderr %q", args, status, stderr)
		}
	}
}
