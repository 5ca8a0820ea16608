package cudriver

import (
	"strings"
	"testing"
	"unsafe"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestEveryFunctionHasItsOwnSymbol(t *testing.T) {
	seen := map[string]bool{"": true}
	for f, symbol := range &symbols {
		if seen[symbol] {
			t.Errorf("function %d has the symbol %q", f, symbol)
		}
		seen[symbol] = true
	}
}

func TestLaunchStructsHaveTheirCLayout(t *testing.T) {
	var c launchConfig
	var a clusterAttribute
	got := [...]uintptr{unsafe.Offsetof(c.stream), unsafe.Offsetof(c.count), unsafe.Sizeof(c), unsafe.Offsetof(a.shape), unsafe.Sizeof(a)}
	if want := [...]uintptr{32, 48, 56, 8, 72}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMissingOptionalFunctionsAreErrors(t *testing.T) {
	before := addresses
	t.Cleanup(func() { addresses = before })
	clear(addresses[firstOptional:])
	_, encoding := Context{}.EncodeTensorMap(new(Tensor))
	var d target.Dim
	for _, err := range []error{encoding, Context{}.LaunchClusters(0, d, d, d, 0, 0, nil, nil)} {
		if err == nil || !strings.Contains(err.Error(), "CUDA 12 or later") {
			t.Errorf("got %v", err)
		}
	}
}

func TestFirstDeviceAgreesWithGPUs(t *testing.T) {
	arch, maxPTX, err := FirstDevice()
	gpus, listErr := GPUs()
	if listErr != nil {
		if !errors.Is(err, listErr) || arch != 0 || maxPTX != 0 {
			t.Fatalf("FirstDevice() = %v, %v, %v; want the error %v", arch, maxPTX, err, listErr)
		}
		return
	}
	if err != nil || arch != gpus[0].Chip() || maxPTX < arch.MinPTX() {
		t.Fatalf("FirstDevice() = %v, %v, %v on %+v", arch, maxPTX, err, gpus[0])
	}
}

func TestStartFailuresAreExplained(t *testing.T) {
	t.Setenv("CUDA_VISIBLE_DEVICES", "7")
	for result, want := range map[Result]string{
		NoDevice:             `sees no GPU with CUDA_VISIBLE_DEVICES="7"`,
		StubLibrary:          "stubs folder",
		SystemDriverMismatch: "reboot",
		999:                  "nvidia-smi",
	} {
		if err := explainStart(result); !errors.Is(err, result) || !strings.Contains(err.Error(), want) {
			t.Errorf("result %d gives %q, want %q in it", result, err, want)
		}
	}
}
