// Command gosrc runs kernels that are written in Go and were compiled ahead of time, and
// checks their results. On a GPU it needs the driver, but no compiler.
//
//	go run ./examples/gosrc
//	go generate ./examples/gosrc   # after a change to dot.go.tmpl or particles.go
//
// In a module of your own, the directives start with "go tool gonvvm".
package main

//go:generate go run ../../cmd/gonvvm gen dot.go.tmpl --set T=float32 --set T=int64 --set Threads=128 --max-ptx 8.0 -o dot_gen.go
//go:generate go run ../../cmd/gonvvm gen particles.go --max-ptx 8.0 -o particles_gen.go

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
)

const n, threads = 5003, 128

var config = device.Config{Grid: device.Dim{X: 8}, Block: device.Dim{X: threads}}

func main() {
	dev, err := auto.Open(context.Background())
	if err == nil {
		err = run(dev)
		_ = dev.Close() // the program ends here
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(dev *device.Device) error {
	dots, err := LoadDot(dev)
	if err != nil {
		return err
	}
	particles, err := LoadParticles(dev)
	if err != nil {
		return err
	}
	if err := dot(dev, dots.LaunchDotFloat32); err != nil {
		return err
	}
	if err := dot(dev, dots.LaunchDotInt64); err != nil {
		return err
	}
	return fall(dev, particles)
}

// dot multiplies small whole numbers, whose sum is exact in any order.
func dot[T float32 | int64](dev *device.Device, launch func(c device.Config, x, y, sum *device.Buffer[T]) error) error {
	var want T
	data := make([]T, n+1)
	for i := range data {
		if data[i] = T(i%17 - 8); i > 0 {
			want += data[i-1] * data[i]
		}
	}
	all, err := device.Upload(dev, data)
	if err != nil {
		return err
	}
	sum, err := device.Alloc[T](dev, 1)
	if err != nil {
		return err
	}
	if err := launch(config, all.Slice(0, n), all.Slice(1, n+1), sum); err != nil {
		return err
	}
	got, err := sum.Download()
	if err != nil {
		return err
	}
	if got[0] != want {
		return errors.Errorf("the dot product of %T is %v, want %v", want, got[0], want)
	}
	fmt.Printf("the dot product of %T is %v\n", want, got[0])
	return nil
}

// fall runs the same function on the device and on the host.
func fall(dev *device.Device, kernels *ParticlesModule) error {
	const steps, dt = 10, 0.125
	want := make([]Particle, n)
	for i := range want {
		want[i] = Particle{Position: [3]float32{2: float32(i) / 500}, Velocity: [3]float32{1, -2, 0}}
	}
	particles, err := device.Upload(dev, want)
	if err != nil {
		return err
	}
	for range steps {
		Step(want, dt)
		if err := kernels.LaunchStep(config, particles, dt); err != nil {
			return err
		}
	}
	got, err := particles.Download()
	if err != nil {
		return err
	}
	if !slices.Equal(got, want) {
		return errors.New("the device and the host disagree on the particles")
	}
	fmt.Printf("%d particles fall on %s as they do on the host\n", n, dev.Info().Name)
	return nil
}
