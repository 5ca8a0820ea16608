package host

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"reflect"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/internal/backend/libnvvm"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/cmd/bench/measure"
	"github.com/gonvvm/gonvvm/internal/llvm/bitcode"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/internal/testing/kernels"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel"
	"github.com/gonvvm/gonvvm/nvptx"
)

const compileRounds = 301

func saxpy() *ir.Module {
	m := ir.NewModule()
	kernel.Define(m, "saxpy", kernels.Saxpy)
	return m
}

// compileSaxpy goes all the way from Go to PTX.
func compileSaxpy(ctx context.Context, library, cacheDir string) (*nvptx.Program, error) {
	return nvptx.Compile(ctx, saxpy(), nvptx.Options{Arch: arch, Backend: nvptx.LibNVVM, LibNVVM: library, Cache: cacheDir})
}

func compiling(ctx context.Context, library, cacheDir string) measure.Sample {
	return measure.Wall(func() error { _, err := compileSaxpy(ctx, library, cacheDir); return err })
}

// findLibrary returns the libNVVM that a compile would try first.
func findLibrary() (string, error) {
	if path, err := toolchain.LibNVVM.Named(""); path != "" || err != nil {
		return path, err
	}
	for _, kind := range []toolchain.Kind{toolchain.LibNVVM, toolchain.DriverNVVM} {
		if found := toolchain.Find(kind).Found; len(found) > 0 {
			return found[0], nil
		}
	}
	return "", errors.New("libNVVM was not found; " + toolchain.LibNVVM.HowToGet())
}

func compile(ctx context.Context) ([]measure.Row, error) {
	library, err := findLibrary()
	if err != nil {
		return nil, err
	}
	program, err := compileSaxpy(ctx, library, cache.Off)
	if err != nil {
		return nil, err
	}
	direct := libnvvm.Compiler{Path: library, InProcess: true}
	lowered := lower.Run(friend.Facts(saxpy()).For(arch), lower.Config{Dialect: lower.NVVM7})
	job := &backend.Job{Arch: arch, IR: bitcode.Encode(lowered.Lowered), Workarounds: workaround.For(intrinsics.LibNVVM7, arch)}
	if ptx, _, err := direct.Compile(ctx, job); err != nil || ptx != program.PTX {
		return nil, cmp.Or(err, errors.New("libNVVM by itself writes other PTX"))
	}
	times, err := measure.Medians(ctx, compileRounds, compiling(ctx, library, cache.Off),
		measure.Wall(func() error { _, _, err := direct.Compile(ctx, job); return err }))
	if err != nil {
		return nil, err
	}
	row := measure.Times("compile", times[0], times[1])
	row.Note = program.Compiler
	return []measure.Row{row}, nil
}

func cacheHit(ctx context.Context) ([]measure.Row, error) {
	library, err := findLibrary()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "gonvvm-bench")
	if err != nil {
		return nil, errors.WithStack(err)
	}
	defer func() { _ = os.RemoveAll(dir) }() // it is in the system's temporary folder

	var programs [3]*nvptx.Program
	for i, cacheDir := range []string{cache.Off, dir, dir} {
		if programs[i], err = compileSaxpy(ctx, library, cacheDir); err != nil {
			return nil, err
		}
	}
	if !reflect.DeepEqual(programs[0], programs[2]) {
		return nil, errors.New("a hit gives another program than a compile")
	}
	hit, miss := compiling(ctx, library, dir), compiling(ctx, library, cache.Off)
	times, err := measure.Medians(ctx, compileRounds/3, after(hit, hit), after(miss, miss), after(miss, hit))
	if err != nil {
		return nil, err
	}
	row := measure.Times("cache", times[0], times[1])
	row.Note = fmt.Sprintf("%s; %.1f for a hit straight after a compile", programs[0].Compiler, times[1].Seconds()/times[2].Seconds())
	return []measure.Row{row}, nil
}

// after returns the sample that times second alone, in the state in which first leaves the processor's caches.
func after(first, second measure.Sample) measure.Sample {
	return func() (time.Duration, error) {
		if _, err := first(); err != nil {
			return 0, err
		}
		return second()
	}
}
