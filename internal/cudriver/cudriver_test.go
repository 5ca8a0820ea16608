package cudriver

import (
	"strings"
	"testing"

	"github.com/pkg/errors"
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

func TestFirstDeviceAgreesWithGPUs(t *testing.T) {
	arch, maxPTX, err := FirstDevice()
	gpus, listErr := GPUs()
	if listErr != nil {
		if !errors.Is(err, listErr) || arch != 0 || maxPTX != 0 {
			t.Fatalf("FirstDevice() = %v, %v, %v; want the error %v", arch, maxPTX, err, listErr)
		}
		return
	}
	if err != nil || arch != gpus[0].Arch || maxPTX < arch.MinPTX() {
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
