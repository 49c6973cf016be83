package world_test

import (
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

func TestFastTumblingKeepsItsEnergy(t *testing.T) {
	for _, shape := range []collide.Box{box(0.2, 1, 2), box(1, 1, 0.1), box(0.1, 0.12, 2)} {
		r := inAir(t, weightless)
		b := r.add(shape, v3{}, spinning(v3{15, 55, 15}))
		energy := func() (sum float32) {
			for k, spin := range b.Rotation().Inverse().Rotate(b.AngularVelocity()) {
				sum += (shape.Size.LenSqr() - shape.Size[k]*shape.Size[k]) * spin * spin
			}
			return sum
		}
		before := energy()
		r.run(600)
		about(t, "the share of energy kept", energy()/before, 1, 0.002)
	}
}

func TestFlywheelKeepsItsSpeed(t *testing.T) {
	r := inAir(t)
	wheel := r.add(box(1, 1, 0.1), v3{}, spinning(v3{0.1, 0, 100}))
	hinge := r.join(world.Hinge(wheel, nil, v3{}, z))
	r.run(300)
	about(t, "the rate", hinge.Rate1(), 100, 0.1)
}

func TestCarRunsStraightOnFastWheels(t *testing.T) {
	const radius, rate = 0.3, 200
	r := onGround(t, friction(1))
	chassis := r.add(box(3, 0.3, 1.5), v3{0, 0.5, 0}, mass(800))
	for _, at := range []v3{{1.2, radius, 1}, {1.2, radius, -1}, {-1.2, radius, 1}, {-1.2, radius, -1}} {
		def := world.Hinge2(chassis, r.add(ball(radius), at, mass(20)), at, y, z)
		def.Axis1, def.Suspension = solver.Axis{}, solver.Spring(40_000, 3000, tick)
		def.Axis2.Motor = solver.Motor{Velocity: rate, MaxForce: 400}
		r.join(def)
	}
	r.run(900)
	aboutVec(t, "the velocity", chassis.Velocity(), x.Mul(radius*rate), 0.6)
}
