// Package apifile holds an interface to the record of it in the folder api.
package apifile

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/wholefile"
)

// Check compares features, one line each, with the file. One that is gone or changed is a
// break. One that is new has to be recorded, which GONVVM_UPDATE=1 does; it never removes a line.
func Check(t testing.TB, path string, features []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if gone := without(recorded, features); len(gone) > 0 {
		t.Errorf("users' programs would break, since these are gone or changed:\n%s", strings.Join(gone, "\n"))
	}
	switch added := without(features, recorded); {
	case len(added) == 0:
	case os.Getenv("GONVVM_UPDATE") != "1":
		t.Errorf("these are new. If they are to be kept for good, record them with GONVVM_UPDATE=1:\n%s", strings.Join(added, "\n"))
	default:
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(recorded, added))))
		if err := wholefile.Write(path, []byte(strings.Join(all, "\n")+"\n")); err != nil {
			t.Fatal(err)
		}
	}
}

func without(lines, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		_, found := slices.BinarySearch(others, line)
		return found
	})
}
