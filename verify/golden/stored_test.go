package golden_test

import (
	"path/filepath"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/verify/golden"
)

// The files stand for those that users have stored: never write them again. Each must be read
// whole, so that it prints as it stands.
func TestStoredFilesOpenWhole(t *testing.T) {
	t.Setenv("GONVVM_UPDATE", "")
	const dir = "testdata/format1"
	for _, d := range ir.Dialects() {
		m := must.Get(parse.File(filepath.Join(dir, "particles."+d.String()+".ll")))
		golden.Check(t, m, golden.Dir(dir), golden.Name("particles"), golden.Dialects(d))
	}
}
