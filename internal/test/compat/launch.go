package compat

import "github.com/gonvvm/gonvvm/device"

// These are the calls in gen.md. They are compiled with the stored launchers and with new ones.

func launchSaxpy(dev *device.Device, n int32, x, y *device.Buffer[float32]) error {
	blas, err := LoadBlas(dev)
	if err != nil {
		return err
	}
	defer blas.Close()
	config := device.Config{Grid: device.Dim{X: 1024}, Block: device.Dim{X: 256}}
	err = blas.LaunchSaxpy(config, n, 2.5, x, y)
	return err
}

func launchDot(dot *DotModule, config device.Config, n int, x, y, sum *device.Buffer[float32]) error {
	return dot.LaunchDotFloat32(config, x, y.Slice(0, n), sum)
}

func launchStep(particles *ParticlesModule, config device.Config, all *device.Buffer[Particle]) error {
	return particles.LaunchStep(config, all, 0.125)
}
