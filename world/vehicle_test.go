package world_test

import (
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// vehicle is sprung bodies on cylinder wheels. It faces +x.
type vehicle struct {
	bodies []*world.Body
	hubs   []*world.Joint
}

// axle hangs two wheels under a body. They sag 8 cm under the load, which is in kg for the
// pair. With a torque, they drive it toward 15 m/s.
func (v *vehicle) axle(r rig, body *world.Body, ahead, radius, load, steer, torque float32) {
	for _, side := range []float32{-1, 1} {
		at := v3{body.Position().X() + ahead, radius, body.Position().Z() + side}
		wheel := r.add(collide.Cylinder{Radius: radius, Length: 0.25}, at, mass(500*radius*radius*radius))
		def := world.Hinge2(body, wheel, at, y, z)
		def.Suspension, def.Axis1, def.Axis2 = solver.Spring(60*load, 6*load, tick), stops(steer, steer), motor(15/radius, torque)
		v.hubs = append(v.hubs, r.join(def))
	}
}

func (r rig) car(at v3) (v vehicle) {
	v.bodies = []*world.Body{r.add(box(4, 0.5, 1.6), at.Add(y.Mul(0.6)), mass(1200))}
	v.axle(r, v.bodies[0], 1.3, 0.33, 600, 0.03, 0)
	v.axle(r, v.bodies[0], -1.3, 0.33, 600, 0, 400)
	return v
}

func (r rig) truck() (v vehicle) {
	tractor, trailer := r.add(box(6, 0.6, 1.6), y.Mul(0.9), mass(7000)), r.add(box(12, 1.5, 2.4), v3{-6.5, 2.1, 0}, mass(20_000))
	v.bodies = []*world.Body{tractor, trailer}
	r.join(world.Universal(trailer, tractor, v3{-1.5, 1.3, 0}, z, y))
	v.axle(r, tractor, 2, 0.5, 4500, 0.03, 0)
	v.axle(r, tractor, -2, 0.5, 11_000, 0, 5000)
	v.axle(r, trailer, -3.4, 0.5, 5750, 0, 0)
	v.axle(r, trailer, -4.6, 0.5, 5750, 0, 0)
	return v
}

// drives pulls away round a wide bend. Its wheels bear its weight between them, and
// no joint ever bears half of it.
func (v vehicle) drives(r rig) {
	const ticks = 900
	var weight, borne, most float32
	for _, body := range v.bodies {
		weight += body.Mass() * g
	}
	for range ticks {
		r.run(1)
		for _, hub := range v.hubs {
			force, _ := hub.Feedback()
			borne += force.Y() / ticks
		}
		for joint := range r.Joints() {
			force, _ := joint.Feedback()
			most = max(most, force.Len())
		}
	}
	about(r.t, "the mean load on its wheels, in weights", borne/weight, 1, 0.01)
	between(r.t, "the largest force in a joint, in weights", most/weight, 0, 0.5)
	between(r.t, "its speed", v.bodies[0].Velocity().Len(), 9, 15.3)
}

func TestACarsJointsBearItsWeight(t *testing.T) {
	r := onGround(t, friction(1))
	r.car(v3{}).drives(r)
}

func TestATrucksJointsBearItsWeight(t *testing.T) {
	r := onGround(t, friction(1))
	r.truck().drives(r)
}
