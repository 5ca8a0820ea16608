// Package auto opens the GPU if there is one and the simulator otherwise, so that a program or a test
// runs on any machine. Call [Open], and use the result as package device describes.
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
// The end of ctx stops the simulator's kernels.
func Open(ctx context.Context) (*device.Device, error) {
	dev, _, err := choice.Open(ctx, choice.Auto, sim.Options{})
	return dev, err
}
