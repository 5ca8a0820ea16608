package testenv

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/gonvvm/gonvvm/internal/backend/ptxas"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/nvptx"
)

var assemblers = sync.OnceValue(func() []*ptxas.Assembler {
	var list []*ptxas.Assembler
	for _, path := range toolchain.All(toolchain.PTXAS) {
		if a, err := ptxas.Probe(context.Background(), path); err == nil {
			list = append(list, a)
		}
	}
	return list
})

// Assemble fails the test unless ptxas accepts p, and returns the cubin. It takes
// the first ptxas that knows the program's target and PTX version.
func Assemble(t testing.TB, p *nvptx.Program) []byte {
	t.Helper()
	cubin, err := TryAssemble(t, p)
	if err != nil {
		const shown = 8 << 10
		t.Fatalf("%v\n%s", err, p.PTX[:min(len(p.PTX), shown)])
	}
	return cubin
}

// TryAssemble is Assemble for a program that ptxas may refuse.
func TryAssemble(t testing.TB, p *nvptx.Program) ([]byte, error) {
	t.Helper()
	i := slices.IndexFunc(assemblers(), func(a *ptxas.Assembler) bool {
		return slices.Contains(a.Archs, p.Arch) && p.PTXVersion <= a.MaxPTX
	})
	if i < 0 {
		Missing(t, fmt.Sprintf("a ptxas for %v and PTX %v", p.Arch, p.PTXVersion))
	}
	a, dir := assemblers()[i], t.TempDir()
	source, cubin := filepath.Join(dir, "module.ptx"), filepath.Join(dir, "module.cubin")
	if err := os.WriteFile(source, []byte(p.PTX), 0o600); err != nil {
		t.Fatal(err)
	}
	if log, err := exec.Command(a.Path, "-arch="+p.Arch.String(), "-o", cubin, source).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("ptxas %s rejects the PTX of %s: %w\n%s", a.Release, p.Compiler, err, log)
	}
	return os.ReadFile(cubin)
}
