package llc

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/gonvvm/gonvvm/internal/backend/cache"
)

func TestProbesAreKeptUntilTheVersionChanges(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the tools are shell scripts")
	}
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	for _, tool := range []string{"llc", "opt", "llvm-link"} {
		write(tool, `#!/bin/sh
cd "${0%/*}"; echo >>runs; read version <version
echo "LLVM version $version"; echo "sm_80 - Select."
`)
	}
	c := Compiler{Path: filepath.Join(dir, "llc"), Cache: &cache.Cache{Dir: filepath.Join(dir, "cache"), Limit: 1 << 20}}
	for _, step := range []struct {
		version string
		runs    int
	}{{"19.1.0", 4}, {"19.1.0", 1}, {"22.1.0", 4}} {
		write("version", step.version+"\n")
		write("runs", "")
		in, err := c.inspect(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		runs, _ := os.ReadFile(filepath.Join(dir, "runs"))
		if in.version != step.version || len(in.archs) != 1 || len(runs) != step.runs {
			t.Errorf("%+v: got version %s, targets %v and %d runs", step, in.version, in.archs, len(runs))
		}
	}
}
