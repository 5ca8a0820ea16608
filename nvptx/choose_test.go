package nvptx_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// machineWith leaves only the named toolchains to be found, the llcs in this order.
func machineWith(t *testing.T, names ...string) (root string) {
	t.Helper()
	testenv.NeedLinux(t)
	var chosen []nvptx.Options
	for _, name := range names {
		chosen = append(chosen, testenv.Named(t, name).Options)
	}
	root = testenv.HideToolchains(t)
	for i, opts := range chosen {
		if opts.LLC == "" {
			link(t, opts.LibNVVM, filepath.Join(root, "usr/local/cuda/nvvm/lib64/libnvvm.so.4"))
			continue
		}
		link(t, opts.LLC, filepath.Join(root, names[i], "llc"))
		t.Setenv("PATH", os.Getenv("PATH")+":"+filepath.Join(root, names[i]))
	}
	return root
}

func link(t *testing.T, file, name string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(file, name); err != nil {
		t.Fatal(err)
	}
}

func TestNothingInstalled(t *testing.T) {
	root := testenv.HideToolchains(t)
	err := refused(t, multiplyAdd(), nvptx.Options{},
		filepath.Join(root, "usr/local/cuda"), filepath.Join(root, "usr/lib/llvm-*/bin"), "apt-get install llvm", "GONVVM_LIBNVVM")
	if !errors.Is(err, nvptx.ErrNoBackend) {
		t.Errorf("%v is not ErrNoBackend", err)
	}
}

func TestABackEndInstalledLaterIsFound(t *testing.T) {
	llc := testenv.Named(t, "llc-22").Options.LLC
	root, opts := machineWith(t), nvptx.Options{Arch: target.SM80}
	_ = refused(t, multiplyAdd(), opts)
	link(t, llc, filepath.Join(root, "home/.cache/gonvvm/toolchains/llvm-22/bin/llc"))
	compile(t, multiplyAdd(), opts)
}

func TestAutoTakesTheFirstThatCan(t *testing.T) {
	llc14 := testenv.Named(t, "llc-14").Options.LLC
	machineWith(t, "libnvvm-13.0", "llc-19", "llc-22")

	contains(t, compile(t, multiplyAdd(), nvptx.Options{Arch: target.SM80}).Compiler, "libNVVM 13.0")
	contains(t, compile(t, multiplyAdd(), nvptx.Options{Arch: target.SM70}).Compiler, "llc 19")
	contains(t, compile(t, multiplyAdd(), nvptx.Options{Arch: target.SM120, MaxPTX: 88}).Compiler, "llc 22")
	_ = refused(t, multiplyAdd(), nvptx.Options{Arch: target.SM120, MaxPTX: 80},
		"libNVVM 13.0 would write PTX 9.0", "does not know sm_120", "would write PTX 8.7, but the limit of Options.MaxPTX or --max-ptx is 8.0")

	t.Setenv("GONVVM_LLC", llc14)
	contains(t, compile(t, multiplyAdd(), nvptx.Options{Arch: target.SM80}).Compiler, "llc 14")
	contains(t, compile(t, multiplyAdd(), nvptx.Options{Arch: target.SM80, LLC: "llc"}).Compiler, "llc 19")
	_ = refused(t, multiplyAdd(), nvptx.Options{Arch: target.SM90, Backend: nvptx.LLC}, "does not know sm_90")
}

func TestDefaultTarget(t *testing.T) {
	machineWith(t, "libnvvm-13.0", "llc-14")
	for _, c := range []struct {
		gpu      target.Arch
		driver   target.PTX
		want     target.Arch
		compiler string
	}{
		{0, 0, target.Default, "libNVVM"},
		{target.SM90, 90, target.SM90, "libNVVM"},
		{target.SM80, 84, target.SM80, "llc"},
		{target.SM90, 84, target.SM86, "llc"},
	} {
		nvptx.PretendGPU(t, c.gpu, c.driver)
		p := compile(t, multiplyAdd(), nvptx.Options{})
		if contains(t, p.Compiler, c.compiler); p.Arch != c.want {
			t.Errorf("%+v: the target is %v", c, p.Arch)
		}
	}
	_ = refused(t, multiplyAdd(), nvptx.Options{Backend: nvptx.LibNVVM}, "sm_90", "the newest that the driver reads is 8.4")
}

func TestAWrongFileIsAnError(t *testing.T) {
	root := machineWith(t, "libnvvm-13.0", "llc-22")
	missing, junk := filepath.Join(root, "missing"), filepath.Join(root, "junk")
	testenv.WriteFile(t, junk, "#!/bin/sh\necho hello\n")
	for _, variable := range []string{"GONVVM_LLC", "GONVVM_LIBNVVM", "GONVVM_LIBDEVICE"} {
		t.Run(variable, func(t *testing.T) {
			for _, path := range []string{missing, junk, root} {
				t.Setenv(variable, path)
				err := refused(t, multiplyAdd(), nvptx.Options{Arch: target.SM80}, path)
				if errors.Is(err, nvptx.ErrNoBackend) || errors.Is(err, fs.ErrNotExist) != (path == missing) {
					t.Errorf("%s gives the wrong kind of error: %v", path, err)
				}
			}
		})
	}
}

func TestABrokenFindIsPassedOver(t *testing.T) {
	root := machineWith(t, "llc-22")
	testenv.WriteFile(t, filepath.Join(root, "usr/local/cuda/nvvm/lib64/libnvvm.so.4"), "junk")
	contains(t, compile(t, multiplyAdd(), nvptx.Options{Arch: target.SM80}).Compiler, "llc 22")
	_ = refused(t, calling("__nv_expf"), nvptx.Options{Arch: target.SM80}, "cannot be loaded", "calls libdevice", "GONVVM_LIBDEVICE")
}

func TestTheDriversLibraryComesLastAndBorrowsLibdevice(t *testing.T) {
	library := testenv.Named(t, "libnvvm-13.0").Options.LibNVVM
	root := machineWith(t, "llc-14")
	link(t, library, filepath.Join(root, "usr/lib/x86_64-linux-gnu/libnvidia-nvvm.so.4"))
	link(t, filepath.Join(library, "../../libdevice"), filepath.Join(root, "usr/lib/cuda/nvvm/libdevice"))
	contains(t, compile(t, calling("__nv_expf"), nvptx.Options{Arch: target.SM80}).Compiler, "llc 14")
	contains(t, compile(t, calling("__nv_expf"), nvptx.Options{Arch: target.SM90}).Compiler, "libNVVM")
}
