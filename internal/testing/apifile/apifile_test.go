package apifile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
)

type recorder struct {
	testing.TB
	said string
}

func (r *recorder) Errorf(format string, args ...any) { r.said += fmt.Sprintf(format, args...) }

func TestCheck(t *testing.T) {
	for _, c := range []struct{ features, update, said, file string }{
		{"c a", "", "", "a\nc\n"},
		{"a b c", "", "GONVVM_UPDATE=1:\nb", "a\nc\n"},
		{"a b c", "1", "", "a\nb\nc\n"},
		{"a", "", "Then run with GONVVM_UPDATE=1:\nc", "a\nc\n"},
		{"a", "1", "", "a\n"},
	} {
		path, r := filepath.Join(t.TempDir(), "api.txt"), &recorder{TB: t}
		must.Succeed(t, os.WriteFile(path, []byte("a\nc\n"), 0o600))
		t.Setenv("GONVVM_UPDATE", c.update)
		Check(r, path, strings.Fields(c.features))
		if file := string(must.Get(os.ReadFile(path))); !strings.HasSuffix(r.said, c.said) || (r.said == "") != (c.said == "") || file != c.file {
			t.Errorf("%+v: said %q and left %q", c, r.said, file)
		}
	}
}
