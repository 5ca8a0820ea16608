// Package apifile holds an interface to the record of it in the folder api.
package apifile

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
)

// Check compares features, one line each, with the file, which GONVVM_UPDATE=1 rewrites.
func Check(t testing.TB, path string, features []string) {
	t.Helper()
	if os.Getenv("GONVVM_UPDATE") == "1" {
		must.Succeed(t, os.WriteFile(path, []byte(strings.Join(slices.Compact(slices.Sorted(slices.Values(features))), "\n")+"\n"), 0o600))
	}
	recorded := strings.FieldsFunc(string(must.Get(os.ReadFile(path))), func(r rune) bool { return r == '\n' || r == '\r' })
	if gone := without(recorded, features); len(gone) > 0 {
		t.Errorf("these are gone or changed. If the docs show one, give the upgrade step in CHANGELOG.md. Then run with GONVVM_UPDATE=1:\n%s",
			strings.Join(gone, "\n"))
	}
	if added := without(features, recorded); len(added) > 0 {
		t.Errorf("these are new. If users need them, record them with GONVVM_UPDATE=1:\n%s", strings.Join(added, "\n"))
	}
}

func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}
