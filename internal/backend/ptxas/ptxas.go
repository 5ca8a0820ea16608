// Package ptxas runs NVIDIA's assembler, and the linker and packer that come with it.
package ptxas

import (
	"context"
	"fmt"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/proc"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Assembler is an installed ptxas.
type Assembler struct {
	Path    string
	Release string // of CUDA, such as "13.0"
	Major   int    // of that release
	MaxPTX  target.PTX
	Archs   []target.Arch
}

var probes backend.Memo[*Assembler]

// Probe runs the ptxas at path. The answer is remembered, and must not be changed.
func Probe(ctx context.Context, path string) (*Assembler, error) {
	return probes.Get(path, "", func() (*Assembler, error) { return probe(ctx, path) })
}

func probe(ctx context.Context, path string) (*Assembler, error) {
	banner, _, err := proc.Pipe(nil, proc.Command(ctx, path, "--version"))
	if err != nil {
		return nil, err
	}
	var major, minor int
	_, release, _ := strings.Cut(string(banner), "release ")
	if _, err := fmt.Sscanf(release, "%d.%d", &major, &minor); err != nil {
		return nil, errors.New("it is not ptxas: --version names no CUDA release")
	}
	help, _, err := proc.Pipe(nil, proc.Command(ctx, path, "--help"))
	if err != nil {
		return nil, err
	}
	a := &Assembler{Path: path, Release: fmt.Sprintf("%d.%d", major, minor), Major: major, MaxPTX: target.PTXForCUDA(major, minor)}
	for _, arch := range target.All() {
		if strings.Contains(string(help), "'"+arch.String()+"'") {
			a.Archs = append(a.Archs, arch)
		}
	}
	return a, nil
}
