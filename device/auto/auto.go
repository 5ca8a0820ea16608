// Package auto opens the GPU where there is one and the simulator elsewhere, so that
// a program or test runs on any machine.
package auto

import (
	"context"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/sim"
	"github.com/gonvvm/gonvvm/internal/device/choice"
)

// Open returns the first GPU if there is one, and else the simulator, whose
// Info().Name is "simulator". A GPU or driver that is present but does not work is
// an error. The variable GONVVM_DEVICE, if it is gpu or sim, makes the choice instead.
//
// The end of ctx stops the simulator's kernels. The simulator loads no PTX, so use
// [device.Device.Compile], which works on both.
func Open(ctx context.Context) (*device.Device, error) {
	dev, _, err := choice.Open(ctx, choice.Auto, sim.Options{})
	return dev, err
}
