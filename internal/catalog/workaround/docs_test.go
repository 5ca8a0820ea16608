package workaround_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/intrinsics"
)

const page = "../../../docs/workarounds.md"

// The tables follow this heading of the page, and GONVVM_UPDATE=1 rewrites them.
const firstTable = "## In the IR\n"

func TestTheManualListsThem(t *testing.T) {
	got := strings.ReplaceAll(string(must.Get(os.ReadFile(page))), "\r", "")
	want, _, _ := strings.Cut(got, "\n"+firstTable)
	for stage, heading := range []string{workaround.IR: firstTable, workaround.Flag: "## On the command line\n", workaround.PTX: "## In the PTX\n"} {
		want += "\n" + heading + "\n| Name | Bug of | What goes wrong | What is done |\n|---|---|---|---|\n"
		for _, w := range workaround.All() {
			if w.Stage == workaround.Stage(stage) {
				want += fmt.Sprintf("| `%s` | %s | %s | %s |\n", w.Name, culprits(w), w.Bug, w.Fix)
			}
		}
	}
	if os.Getenv("GONVVM_UPDATE") == "1" {
		must.Succeed(t, os.WriteFile(page, []byte(want), 0o600))
	} else if got != want {
		t.Errorf("%s differs from list.go; rewrite it with GONVVM_UPDATE=1", page)
	}
}

func culprits(w *workaround.Workaround) string {
	const llc, libNVVM = intrinsics.LLC14 | intrinsics.LLC16 | intrinsics.LLC19 | intrinsics.LLC22, intrinsics.LibNVVM7 | intrinsics.LibNVVMModern
	var names []string
	left := w.Affects
	for _, group := range []struct {
		set  intrinsics.Backends
		name string
	}{
		{llc, "llc"}, {intrinsics.LLC14, "llc 14"}, {intrinsics.LLC16, "llc 16"}, {intrinsics.LLC19, "llc 19"}, {intrinsics.LLC22, "llc 22"},
		{libNVVM, "libNVVM"}, {intrinsics.LibNVVM7, "libNVVM up to sm_90a"}, {intrinsics.LibNVVMModern, "libNVVM from sm_100"},
	} {
		if left&group.set == group.set {
			names, left = append(names, group.name), left&^group.set
		}
	}
	text := cmp.Or(strings.Join(names, ", "), "ptxas")
	if w.From != 0 {
		text += " from " + w.From.String()
	}
	if w.Before != 0 {
		text += " before " + w.Before.String()
	}
	if w.Everywhere {
		text += " (applied for all)"
	}
	return text
}
