// Command generate runs kernels that were compiled ahead of time, and checks their
// results. It needs no compiler, and without a GPU it runs them on the simulator.
//
//	go run ./examples/generate
//	go generate ./examples/generate   # after a change to package kernels
package main

//go:generate go run ./generator

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gonvvm/gonvvm/device"
	"github.com/gonvvm/gonvvm/device/auto"
)

const n = 100_003

var config = device.Config{Grid: device.Dim{X: 128}, Block: device.Dim{X: 256}}

func main() {
	dev, err := auto.Open(context.Background())
	if err == nil {
		err = errors.Join(run(dev), dev.Close())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(dev *device.Device) error {
	physics, err := LoadPhysics(dev)
	if err != nil {
		return err
	}
	if err := errors.Join(saxpy(dev, physics), advance(dev, physics)); err != nil {
		return err
	}
	fmt.Printf("ran on %s: all values are right\n", dev.Info().Name)
	return nil
}

// saxpy passes scalars and buffers. Here and below, all arithmetic is exact.
func saxpy(dev *device.Device, physics *PhysicsModule) error {
	const a = 2.5
	x, y, want := make([]float32, n), make([]float32, n), make([]float32, n)
	for i := range n {
		x[i], y[i] = float32(i), float32(n-i)
		want[i] = a*x[i] + y[i]
	}
	dx, errX := device.Upload(dev, x)
	dy, errY := device.Upload(dev, y)
	if err := errors.Join(errX, errY); err != nil {
		return err
	}
	if err := physics.LaunchSaxpy(config, n, a, dx, dy); err != nil {
		return err
	}
	return expect("y", dy, want)
}

// advance passes a struct and a buffer of structs, sets one variable and reads another.
func advance(dev *device.Device, physics *PhysicsModule) error {
	step, wind := PhysicsStep{Kind: 1, Time: 0.5}, []float32{3, -8}
	particles, want, count := make([]PhysicsParticle, n), make([]PhysicsParticle, n), uint32(0)
	for i := range n {
		kind, position, velocity := int32(i%3), [2]float32{float32(i), -float32(i)}, [2]float32{1, float32(i % 7)}
		particles[i] = PhysicsParticle{Kind: kind, Position: position, Velocity: velocity}
		if want[i] = particles[i]; kind == step.Kind {
			count++
			for axis := range 2 {
				want[i].Position[axis] += (velocity[axis] + wind[axis]) * step.Time
			}
		}
	}
	buffer, errBuffer := device.Upload(dev, particles)
	windVar, errWind := physics.VarWind()
	moved, errMoved := physics.VarMoved()
	if err := errors.Join(errBuffer, errWind, errMoved); err != nil {
		return err
	}
	if err := windVar.CopyFrom(wind); err != nil {
		return err
	}
	if err := physics.LaunchAdvance(config, n, step, buffer); err != nil {
		return err
	}
	return errors.Join(expect("particles", buffer, want), expect("moved", moved, []uint32{count}))
}

func expect[T comparable](name string, b *device.Buffer[T], want []T) error {
	got := make([]T, len(want))
	if err := b.CopyTo(got); err != nil {
		return err
	}
	for i := range want {
		if got[i] != want[i] {
			return fmt.Errorf("%s[%d] is %v, want %v", name, i, got[i], want[i])
		}
	}
	return nil
}
