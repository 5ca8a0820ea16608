package choice

import (
	"strings"
	"testing"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
	"github.com/gonvvm/gonvvm/internal/device/driver"
)

func TestOpen(t *testing.T) {
	gpu := new(device.Device)
	for _, c := range []struct {
		want     Kind
		variable string
		cause    error // of the GPU's failure
		got      Kind
		message  string
	}{
		{Auto, "", nil, GPU, ""},
		{Auto, "", cudriver.ErrNoDriver, Sim, ""},
		{Auto, "auto", cudriver.NoDevice, Sim, ""},
		{Auto, "", cudriver.StubLibrary, Sim, ""},
		{Auto, "", cudriver.SystemDriverMismatch, GPU, "GONVVM_DEVICE=sim"},
		{Auto, "", errors.New("too old"), GPU, "too old"},
		{Auto, "sim", nil, Sim, ""},
		{Auto, "gpu", cudriver.ErrNoDriver, GPU, "driver was not found"},
		{Auto, "cpu", nil, "", `GONVVM_DEVICE: "cpu" is not a device`},
		{GPU, "sim", nil, GPU, ""},
		{Sim, "gpu", nil, Sim, ""},
	} {
		t.Setenv(Variable, c.variable)
		dev, got, err := open(t.Context(), c.want, sim.Options{}, func(int) (*device.Device, error) {
			if c.cause != nil {
				return nil, driver.Errorf(device.ErrNoDevice, "no GPU: %w", errors.WithStack(c.cause))
			}
			return gpu, nil
		})
		switch {
		case got != c.got, (err == nil) != (c.message == ""), err != nil && !strings.Contains(err.Error(), c.message):
			t.Errorf("%+v: got %q, %v", c, got, err)
		case err == nil && (dev == gpu) != (got == GPU):
			t.Errorf("%+v: opened %q", c, dev.Info().Name)
		}
		if err := dev.Close(); err != nil {
			t.Error(err)
		}
	}
}
