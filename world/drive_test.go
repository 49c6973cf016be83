package world_test

import (
	"fmt"
	"testing"

	"github.com/cubes/cubes/world"
)

// The three targets make one turn of 1.5 rad about a diagonal, which is no principal axis.
func TestAnAMotorSettlesAtThreeTargets(t *testing.T) {
	const target = 0.866
	r, spring := inAir(t, weightless), sprung(target, 20, 2)
	body := r.add(box(1, 0.4, 0.6), v3{}, mass(6))
	j := r.join(driven(world.AMotor(body, nil, x, y), spring, spring, spring))
	r.run(600)
	aboutVec(t, "the angles", v3{j.Position1(), j.Position2(), j.Position3()}, v3{target, target, target}, 0.005)
	aboutVec(t, "the spin", body.AngularVelocity(), v3{}, 0.005)
}

func TestAWinchCannotPush(t *testing.T) {
	r := onGround(t)
	crate := r.add(cube, v3{3, 0.5, 0}, mass(10))
	def := driven(world.Rope(crate, nil, crate.Position(), y.Mul(0.5)), motor(1, 500))
	def.Axis1.Low, def.Axis1.High = 0, 10
	winch := r.join(def)
	r.run(180)
	about(t, "the crate's place as the rope is paid out", crate.Position().X(), 3, 0.01)

	must(t, winch.SetMotor(1, motor(-1, 500).Motor))
	r.run(60)
	about(t, "its speed as the rope is wound in", crate.Velocity().X(), -1, 0.01)
}

func TestASpringActsThroughALightLink(t *testing.T) {
	const linkMass, loadMass, stiffness = 0.1, 100, 1e5
	const sag = (linkMass + loadMass) * g / stiffness
	r := inAir(t)
	link := r.add(ball(0.1), v3{}, mass(linkMass))
	r.join(driven(world.Slider(link, nil, y), sprung(0, stiffness, stiffness/100)))
	r.join(world.Fixed(r.add(ball(0.1), y.Mul(-1), mass(loadMass)), link))
	r.run(300)
	about(t, "the sag", -link.Position().Y(), sag, 0.05*sag)
}

func TestAWeldedRotorKeepsItsSpeed(t *testing.T) {
	for _, rate := range []float32{30, 100} {
		r := inAir(t, weightless)
		blade := func(side float32) *world.Body {
			return r.add(box(1, 0.05, 0.1), x.Mul(side/2), mass(1), moving(z.Mul(-side*rate/2)), spinning(y.Mul(rate)))
		}
		first := blade(1)
		r.join(world.Hinge(first, nil, v3{}, y))
		r.join(world.Fixed(blade(-1), first))
		r.run(300)
		about(t, fmt.Sprint("after 5 s, a rate of ", rate), first.AngularVelocity().Y(), rate, 0.03*rate)
	}
}
