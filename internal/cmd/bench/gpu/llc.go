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
	variants := []variant{fast.DefaultSaxpy, fast.DefaultSum, fast.DefaultScan, fast.DefaultTranspose, fast.SoftmaxFor(softmaxColumns)}
	variants = append(variants, twinVariants...)
	for _, v := range fast.SgemmVariants(cube) {
		variants = append(variants, v)
	}
	for _, v := range fast.GemmBF16Variants(cube) {
		variants = append(variants, v)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return errors.WithStack(err)
	}
	for _, v := range variants {
		m := define(v)
		path, err := savedPath(dir, m)
		if err != nil {
			return err
		}
		artifact, err := nvptx.Build(ctx, m, nvptx.Options{Backend: nvptx.LLC, Arch: target.SM90a})
		if err != nil {
			return err
		}
		if err := artifact.Write(path); err != nil {
			return err
		}
	}
	return nil
}

// savedPath names a file after the code, so that a stale one is never timed.
func savedPath(dir string, m *ir.Module) (string, error) {
	text, err := m.Text(ir.Opaque, target.SM90a)
	return filepath.Join(dir, fmt.Sprintf("%.8x.gonvvm", sha256.Sum256([]byte(text)))), err
}

func (s *Suite) throughLLC(ctx context.Context, v variant) (*device.Module, error) {
	m := define(v)
	if s.saved == "" {
		return s.dev.Compile(ctx, m, nvptx.Options{Backend: nvptx.LLC})
	}
	path, err := savedPath(s.saved, m)
	if err != nil {
		return nil, err
	}
	artifact, err := nvptx.ReadArtifact(path)
	if err != nil {
		return nil, errors.WithMessage(err, "run -save-llc again, with this version of the kernels")
	}
	return s.dev.Load(artifact.Programs...)
}
