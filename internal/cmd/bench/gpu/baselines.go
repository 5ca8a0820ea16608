package gpu

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/ebitengine/purego"
	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/base/dynlib"
	"github.com/gonvvm/gonvvm/internal/base/wholefile"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

//go:embed baselines.cu
var baselineSource []byte

// baselines are the functions of baselines.cu. Each returns the text of an error, or "".
type baselines struct {
	start               func() string
	sum, scan           func(out, x uintptr, n int32) string
	sortKeys, histogram func(out, x uintptr, n int32) string
	sortPairs           func(y, w, x, v uintptr, n int32) string
	selectBelow         func(y, count, x uintptr, n int32, limit uint32) string
	sgemm               func(c, a, b uintptr, n int32) string
	gemmBF16            func(c, a, b uintptr, m, n, k int32) string
	jit                 func(source, arch string, ptx **byte) string
	loadSaxpy           func(ptx string) string
	launchSaxpy         func(times, n int32, x, y uintptr) string
	prepare             func(size uintptr, in, out **float32) string
	transfer            func(device uintptr, host *float32, size uintptr, upload bool) string
	allocate            func(times int32, size uintptr, sizes int32) string
	recordSaxpy         func(kernels, n int32, x, y uintptr) string
	replay              func(times int32) string
	pipeline            func(pieces, n int32, x uintptr) string
}

func failure(text string) error {
	if text == "" {
		return nil
	}
	return errors.New("the baseline failed: " + text)
}

func loadBaselines(ctx context.Context, arch target.Arch) (*baselines, error) {
	path, err := buildBaselines(ctx, arch)
	if err != nil {
		return nil, err
	}
	library, err := dynlib.Open(path)
	if err != nil {
		return nil, errors.Wrap(err, "loading the baselines")
	}
	b := new(baselines)
	for name, function := range map[string]any{
		"start": &b.start, "sum": &b.sum, "scan": &b.scan, "sgemm": &b.sgemm, "gemmBF16": &b.gemmBF16,
		"sortKeys": &b.sortKeys, "sortPairs": &b.sortPairs, "selectBelow": &b.selectBelow, "histogram": &b.histogram,
		"jit": &b.jit, "loadSaxpy": &b.loadSaxpy, "launchSaxpy": &b.launchSaxpy,
		"prepare": &b.prepare, "transfer": &b.transfer, "allocate": &b.allocate, "recordSaxpy": &b.recordSaxpy, "replay": &b.replay, "pipeline": &b.pipeline,
	} {
		address, err := dynlib.Symbol(library, name)
		if err != nil {
			return nil, errors.WithStack(err)
		}
		purego.RegisterFunc(function, address)
	}
	return b, failure(b.start())
}

// buildBaselines returns the path of the library, which it keeps in the user's cache folder.
func buildBaselines(ctx context.Context, arch target.Arch) (string, error) {
	nvcc, err := exec.LookPath("nvcc")
	if err == nil {
		nvcc, err = filepath.EvalSymlinks(nvcc)
	}
	if err != nil {
		return "", errors.Wrap(err, "the baselines need the CUDA toolkit, with nvcc in PATH")
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return "", errors.WithStack(err)
	}
	dir := filepath.Join(base, "gonvvm", "bench")
	stem := filepath.Join(dir, fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, nvcc, arch, baselineSource))))
	if _, err := os.Stat(stem + ".so"); err == nil {
		return stem + ".so", nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", errors.WithStack(err)
	}
	if err := wholefile.Write(stem+".cu", baselineSource); err != nil {
		return "", err
	}
	libraries, partial := filepath.Join(filepath.Dir(nvcc), "..", "lib64"), fmt.Sprint(stem, ".", os.Getpid())
	log, err := exec.CommandContext(ctx, nvcc, "-O3", "-std=c++17", "-arch="+arch.String(), "-shared", "-Xcompiler=-fPIC",
		"-Xlinker=-rpath="+libraries, "-lcublas", "-lnvrtc", "-lcuda", "-o", partial, stem+".cu").CombinedOutput()
	if err != nil {
		return "", errors.Wrapf(err, "nvcc: %s", log)
	}
	return stem + ".so", errors.WithStack(os.Rename(partial, stem+".so"))
}
