// This test runs beside a file that is generated from maps.ll.
package user

import (
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/device"
)

var _ func(*KernelsModule, device.Config, *device.TensorMap, *device.TensorMap, any, any) error = (*KernelsModule).LaunchK

func TestLaunchCanCheckTheMaps(t *testing.T) {
	p := kernelsProgram().Kernels[0].Params[0]
	if !p.GridConstant || p.Align != 64 || !strings.Contains(p.Type.Name, "gonvvm.TensorMap") || p.Type.Fields[0].Type.Elem.Name != "bfloat" {
		t.Errorf("the first parameter is described as %+v", p)
	}
}
