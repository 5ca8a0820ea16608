package user

import (
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/device/driver/wrap"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestTheBestOrTheNamedTarget(t *testing.T) {
	dev := wrap.Device(new(recorder))
	best, named := must(LoadKernels(dev)).Program(), must(LoadKernelsFor(dev, target.SM80)).Program()
	if best.Arch != target.SM90a || string(best.Cubin) != best.PTX+"sm_90a" || string(best.Objects[0].Data) != "object" || named.Arch != target.SM80 {
		t.Errorf("got %v with the cubin %q, and %v", best.Arch, best.Cubin, named.Arch)
	}
	if _, err := LoadKernelsFor(dev, target.SM75); err == nil || !strings.Contains(err.Error(), "sm_80, sm_90a, sm_120") {
		t.Errorf("a target that is not there gave %v", err)
	}
}
