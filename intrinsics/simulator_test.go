package intrinsics_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/intrinsics"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Every entry is run or refused by name. Its operands are nonsense, so a fault is as good as a result.
func TestTheSimulatorRunsOrRefusesEachEntry(t *testing.T) {
	random, ran := rand.New(rand.NewPCG(1, 2)), 0
	for in := range intrinsics.All() {
		if in.Backends == 0 || in.MinArch == 0 {
			continue
		}
		for _, fill := range []byte{0, 1, 0xff} {
			c, arch := someCall(in, random), target.SM90
			if !c.targets.Has(arch) {
				arch, _ = c.targets.Least()
			}
			if !strings.HasPrefix(in.Name, "llvm.nvvm.") && strings.Contains(in.Signature(), "const i1") {
				c.constants = make([]int64, len(c.constants))
			}
			var diag *sim.Fault
			switch err := simulate(t, c, arch, fill); {
			case err == nil, errors.As(err, &diag) && diag.Rule != "simulator":
				ran++
			case errors.Is(err, sim.ErrUnsupported) && strings.Contains(err.Error(), in.Name):
			default:
				t.Errorf("%s: %v", in.Name, err)
			}
		}
	}
	if ran < 3000 {
		t.Errorf("only %d calls ran", ran)
	}
}

// simulate makes the call in a warp, on operands whose bytes are all fill.
func simulate(t *testing.T, c call, arch target.Arch, fill byte) error {
	m, err := parse.Text("call.ll", fmt.Sprintf(`
define ptx_kernel void @k() { %%p = getelementptr i8, ptr addrspace(1) @data, i64 0 %s ret void }
@data = addrspace(1) global [256 x i8] c"%s", align 256
@image = addrspace(1) global i64 0
@key = private addrspace(1) constant [12 x i8] c"__CUDA_ARCH\00"
!nvvm.annotations = !{!0}
!0 = !{ptr addrspace(1) @image, !"texture", i32 1}`, c.text(0), strings.Repeat(fmt.Sprintf(`\%02x`, fill), 256)))
	if err != nil {
		return err
	}
	dev := must.Get(sim.Open(t.Context(), sim.Options{Arch: arch}))
	defer dev.Close()
	mod, err := dev.Compile(t.Context(), m, nvptx.Options{Arch: arch})
	if err != nil {
		return err
	}
	k, err := mod.Kernel("k")
	if err != nil {
		return err
	}
	return errors.Join(k.Launch(device.Config{Grid: device.Dim{X: 1}, Block: device.Dim{X: 32}}), dev.Synchronize())
}
