// Package choice decides between the GPU and the simulator, for package auto and
// the command.
package choice

import (
	"cmp"
	"context"
	"os"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/cuda"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/cudriver"
)

// Variable holds the Kind that stands in for Auto.
const Variable = "GONVVM_DEVICE"

// Kind is a kind of device.
type Kind string

// The kinds.
const (
	Auto Kind = "auto"
	GPU  Kind = "gpu"
	Sim  Kind = "sim"
)

// MarshalText returns the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k), nil }

// UnmarshalText reads a kind's name.
func (k *Kind) UnmarshalText(text []byte) error {
	named := Kind(text)
	if named != Auto && named != GPU && named != Sim {
		return errors.Errorf("%q is not a device; choose auto, gpu or sim", text)
	}
	*k = named
	return nil
}

// Open opens a device of the wanted kind, and says whether that is GPU or Sim.
func Open(ctx context.Context, want Kind, options sim.Options) (*device.Device, Kind, error) {
	return open(ctx, want, options, cuda.Open)
}

func open(ctx context.Context, want Kind, options sim.Options, openGPU func(int) (*device.Device, error)) (*device.Device, Kind, error) {
	if want == Auto {
		if err := want.UnmarshalText([]byte(cmp.Or(os.Getenv(Variable), string(Auto)))); err != nil {
			return nil, "", errors.WithMessage(err, Variable)
		}
	}
	if want != Sim {
		dev, err := openGPU(0)
		switch {
		case err == nil || want == GPU:
			return dev, GPU, err
		case !isAbsent(err):
			return nil, GPU, errors.WithMessagef(err, "the GPU did not open (%s=sim takes the simulator instead)", Variable)
		}
	}
	dev, err := sim.Open(ctx, options)
	return dev, Sim, err
}

// isAbsent tells a machine with no GPU from one whose GPU or driver is at fault.
// device.ErrNoDevice covers both.
func isAbsent(err error) bool {
	return errors.Is(err, cudriver.ErrNoDriver) || errors.Is(err, cudriver.NoDevice) || errors.Is(err, cudriver.StubLibrary)
}
