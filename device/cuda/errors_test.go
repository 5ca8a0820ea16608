package cuda_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// handWritten returns a program whose kernel k takes one i64 and runs body.
func handWritten(dev *device.Device, body string) *nvptx.Program {
	arch := dev.Info().Arch
	param := nvptx.Param{Type: nvptx.Type{Kind: ir.IntKind, Size: 8}}
	return &nvptx.Program{
		PTX: ".version " + arch.MinPTX().String() + "\n.target " + arch.String() + "\n.address_size 64\n" +
			".visible .entry k(.param .u64 p) {\n.reg .u64 a;\nld.param.u64 a, [p];\n" + body + "\nret;\n}\n",
		Interface: nvptx.Interface{Kernels: []nvptx.Kernel{{Name: "k", Params: []nvptx.Param{param}, ParamBytes: 8}}},
	}
}

func wantDriverError(t *testing.T, err error, code int, name string) {
	t.Helper()
	var e *cuda.Error
	if !errors.As(err, &e) || e.Code != code || e.Name != name {
		t.Errorf("got %#v, want %s", e, name)
	}
}

// inChild reports whether this is a process of its own for the test. If not, it
// runs one, with more variables in its environment.
func inChild(t *testing.T, env ...string) bool {
	t.Helper()
	const marker = "GONVVM_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), must.Get(os.Executable()), "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(append(os.Environ(), marker+"=1"), env...)
	out, err := child.CombinedOutput()
	t.Logf("%s", out)
	if err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Errorf("the child did not pass: %v", err)
	}
	return false
}

func TestNoSuchGPU(t *testing.T) {
	for _, ordinal := range []int{-1, 1000} {
		wantError(t, must.ErrOf(cuda.Open(ordinal)), device.ErrNoDevice, "no GPU", "driver")
	}
}

func TestHiddenGPU(t *testing.T) {
	_, err := cudriver.DriverVersion()
	testenv.SkipNoGPU(t, err)
	if inChild(t, "CUDA_VISIBLE_DEVICES=") {
		wantError(t, must.ErrOf(cuda.Open(0)), device.ErrNoDevice, `installed but sees no GPU with CUDA_VISIBLE_DEVICES=""`)
	}
}

// The fields Arch and Version are zero, so only the text can tell.
func TestUnloadablePrograms(t *testing.T) {
	dev := open(t)
	info := dev.Info()
	with := func(old, replacement string) error {
		p := handWritten(dev, "")
		p.PTX = strings.Replace(p.PTX, old, replacement, 1)
		return must.ErrOf(dev.Load(p))
	}
	newer := (info.MaxPTX + 1).String()
	wantError(t, with(info.Arch.MinPTX().String(), newer), device.ErrPTXVersion, newer, info.MaxPTX.String(), "update the driver")
	wantError(t, with(info.Arch.String(), "sm_101a"), device.ErrArch, "sm_101a", info.Name)
	wantError(t, with(".version", "\x7fELF"), device.ErrProgram, "is not PTX")
	wantError(t, with("ret;", "\x00"), device.ErrProgram, "is not PTX")
	wantError(t, must.ErrOf(dev.Load(&nvptx.Program{})), device.ErrProgram, "is not PTX")

	err := with("ret;", "frobnicate.u64 a;")
	wantError(t, err, device.ErrProgram, "line 8", "frobnicate")
	wantDriverError(t, err, 218, "CUDA_ERROR_INVALID_PTX")
	must.Succeed(t, with("", ""))
}

func TestDescriptionThatIsNotThePTX(t *testing.T) {
	dev := open(t)
	for want, spoil := range map[string]func(*nvptx.Kernel){
		"describes 0 parameters, but its PTX has 1": func(k *nvptx.Kernel) { k.Params = nil },
		"as 4 bytes, but in its PTX it has 8":       func(k *nvptx.Kernel) { k.Params[0].Type.Size = 4 },
		"its PTX does not define":                   func(k *nvptx.Kernel) { k.Name = "other" },
	} {
		p := handWritten(dev, "")
		spoil(&p.Kernels[0])
		wantError(t, must.ErrOf(must.Get(dev.Load(p)).Kernel(p.Kernels[0].Name)), device.ErrProgram, want)
	}
}

func TestOutOfMemory(t *testing.T) {
	dev := open(t)
	_, err := device.Alloc[byte](dev, 2*dev.Info().Memory)
	wantError(t, err, device.ErrOutOfMemory, "allocate", "GiB are free")
	wantDriverError(t, err, 2, "CUDA_ERROR_OUT_OF_MEMORY")
	wantContents(t, must.Get(device.Alloc[byte](dev, 1)), 0)
}

func TestTooManyRegisters(t *testing.T) {
	dev, k := openKernel(t, "hungry")
	data := must.Get(device.Alloc[float32](dev, hungryNumbers))
	wantError(t, k.Launch(shape(1, 1024), data), device.ErrConfig, "registers a thread", "Bounds.MaxBlock")
	must.Succeed(t, k.Launch(shape(1, k.Resources().MaxThreads), data))
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		name, body string
		address    int
		code       int
		result     string
	}{
		{"address", "st.global.u64 [a], a;", 0, 700, "CUDA_ERROR_ILLEGAL_ADDRESS"},
		{"alignment", ".shared .u64 s[2];\nst.volatile.shared.u64 [a], a;", 1, 716, "CUDA_ERROR_MISALIGNED_ADDRESS"},
		{"trap", "trap;", 0, 719, "CUDA_ERROR_LAUNCH_FAILED"},
	} {
		t.Run(c.name, func(t *testing.T) {
			must.Succeed(t, open(t).Close())
			if !inChild(t) {
				return
			}
			dev := must.Get(cuda.Open(0))
			k, b := must.Get(must.Get(dev.Load(handWritten(dev, c.body))).Kernel("k")), must.Get(device.Alloc[byte](dev, 1))
			must.Succeed(t, k.Launch(shape(1, 1), c.address))
			err := must.ErrOf(b.Download())
			wantError(t, err, device.ErrFault, "the last kernel launched was k", "the process must restart")
			wantDriverError(t, err, c.code, c.result)
			wantError(t, k.Launch(shape(1, 1), 0), device.ErrFault)
			wantError(t, dev.Close(), device.ErrFault)
		})
	}
}
