package gpu

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/examples/fast"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// SaveLLC compiles every kernel for Hopper with llc, for a machine that has a GPU and no llc.
func SaveLLC(ctx context.Context, dir string) error {
	variants := []variant{fast.DefaultSaxpy, fast.DefaultTranspose, fast.SoftmaxFor(softmaxColumns)}
	variants = append(variants, twinVariants...)
	for _, v := range fast.SgemmVariants(cube) {
		variants = append(variants, v)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return errors.WithStack(err)
	}
	var sources []source
	for _, v := range variants {
		sources = append(sources, built{v})
	}
	for _, c := range timedCases("") {
		sources = append(sources, sourcesOf(c)...)
	}
	for _, src := range sources {
		m, options, err := src.build()
		if err != nil {
			return err
		}
		if err := save(ctx, dir, m, options); err != nil {
			return err
		}
	}
	return saveLibraries(ctx, dir)
}

func save(ctx context.Context, dir string, m *ir.Module, options nvptx.Options) error {
	path, err := savedPath(dir, m, options)
	if err != nil {
		return err
	}
	options.Backend, options.Arch = nvptx.LLC, target.SM90a
	artifact, err := nvptx.Build(ctx, m, options)
	if err != nil {
		return err
	}
	return artifact.Write(path)
}

// savedPath names a file after the code, so that a stale one is never timed.
func savedPath(dir string, m *ir.Module, options nvptx.Options) (string, error) {
	text, err := m.Text(ir.Opaque, target.SM90a)
	return filepath.Join(dir, fmt.Sprintf("%.8x.gonvvm", sha256.Sum256(fmt.Append(nil, text, options.Contract, options.RelaxedAtomics)))), err
}

func (s *Suite) throughLLC(ctx context.Context, m *ir.Module, options nvptx.Options) (*device.Module, error) {
	if options.Backend = nvptx.LLC; s.saved == "" {
		return s.dev.Compile(ctx, m, options)
	}
	path, err := savedPath(s.saved, m, options)
	if err != nil {
		return nil, err
	}
	artifact, err := nvptx.ReadArtifact(path)
	if err != nil {
		return nil, errors.WithMessage(err, "run -save-llc again, with this version of the kernels")
	}
	return s.dev.Load(artifact.Programs...)
}
