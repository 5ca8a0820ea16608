package compat

import "github.com/gonvvm/gonvvm/kernel/gpu"

// Particle is one type for the host and the device, since this file is in the package of both.
type Particle struct {
	Position, Velocity [3]float32
	Bounces            int
}

func (p *Particle) move(dt float32) {
	for axis, v := range p.Velocity {
		p.Position[axis] += float32(v * dt) // the conversion keeps the host from fusing the two
	}
	if p.Position[2] < 0 {
		p.Position[2], p.Velocity[2] = -p.Position[2], -p.Velocity[2]
		p.Bounces++
	}
}

// Step lets the particles fall for a time. Called on the host, it does the work of all threads.
//
//gonvvm:kernel
func Step(particles []Particle, dt float32) {
	for i := range gpu.GridStride(len(particles)) {
		particles[i].Velocity[2] -= float32(9.81 * dt)
		particles[i].move(dt)
	}
}
