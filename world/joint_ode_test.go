package world_test

import (
	"testing"

	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// The answers in this file are those of ODE 0.16.2 in double precision, after 20,000
// calls of dWorldStep that come to one second. Its stops had an ERP near zero where they
// would bounce by it. Its PU changes the pair's angular momentum once it has slid,
// so a slider and a universal joint stood in for that.

func moments(inertia v3) trait { return func(d *world.BodyDef) { d.Inertia = inertia } }

func TestTumblingPairsMoveAsInODE(t *testing.T) {
	anchor, free := v3{0.5, 0.2, 0}, solver.DefaultAxis()
	for name, c := range map[string]struct {
		define    func(a, b *world.Body) world.JointDef
		want      [3]v3 // a's position, and both spins
		positions *v3
	}{
		"a piston": {func(a, b *world.Body) world.JointDef {
			return driven(world.Piston(a, b, anchor, x), motor(-1, 0.9), motor(2, 0.1))
		}, [3]v3{{0.2846, -0.2494, 0.4089}, {1.0572, 0.7503, -0.0644}, {-0.3656, 0.2396, 0.6263}}, &v3{-0.1276, 1.3993, 0}},
		"PR": {func(a, b *world.Body) world.JointDef {
			return driven(world.PR(a, b, anchor, x, z), free, motor(2, 0.1))
		}, [3]v3{{0.4984, -0.1873, 0.3679}, {-0.3292, 0.4149, -0.0598}, {-0.0769, 0.5332, 0.5149}}, &v3{0.2136, -0.8635, 0}},
		"PU": {func(a, b *world.Body) world.JointDef {
			return driven(world.PU(a, b, anchor, y, z, x), motor(2, 0.1))
		}, [3]v3{{0.5030, -0.1778, 0.3862}, {-0.0260, 0.7878, -0.3118}, {-0.0734, 0.2110, 0.7046}}, &v3{0.4881, -1.0056, 0.1526}},
		"Plane2D": {func(a, _ *world.Body) world.JointDef {
			return driven(world.Plane2D(a, nil, x, y), motor(-1, 1), motor(0.2, 5), motor(3, 0.8))
		}, [3]v3{{0.2500, 0.1500, 0}, {0, 0, 1.0000}, {-0.4086, 0.3693, 0.4412}}, nil},
		"DHinge": {func(a, b *world.Body) world.JointDef {
			return world.DHinge(a, b, v3{0.2, 0.1, 0}, v3{0.8, 0.2, 0}, z)
		}, [3]v3{{0.4484, -0.2788, 0.3750}, {-0.3767, 0.3581, -0.4083}, {-0.0505, 0.4825, 0.3907}}, nil},
		"AMotor": {func(a, b *world.Body) world.JointDef {
			return driven(world.AMotor(a, b, x, y), motor(-1, 0.2), motor(1, 5), motor(0, 0.1))
		}, [3]v3{{0.5000, -0.3000, 0.4000}, {0.2052, 1.0100, -0.4987}, {-0.1645, -0.0356, 0.3456}}, nil},
		"Euler angles": {func(a, b *world.Body) world.JointDef {
			return driven(world.EulerMotor(a, b, x, z), stops(-0.3, 0.5), stops(-0.1, 0.1), stops(-0.7, 0.2))
		}, [3]v3{{0.5000, -0.3000, 0.4000}, {-0.1242, 0.3817, 0.0250}, {-0.1258, 0.3805, 0.0204}}, &v3{0.5000, 0.1000, -0.6993}},
		"LMotor": {func(a, _ *world.Body) world.JointDef {
			return driven(world.LMotor(a, nil, v3{0.6, 0.8, 0}, z), motor(-1, 1), motor(0.2, 5), motor(3, 0.8))
		}, [3]v3{{0.5100, -0.6200, 0.2080}, {0.7724, 0.2864, -0.7645}, {-0.4086, 0.3693, 0.4412}}, nil},
		"a stop that bounces": {func(a, b *world.Body) world.JointDef {
			return driven(world.Hinge(a, b, anchor, z), solver.Axis{Low: -0.3, High: 0.6, Bounce: 0.5})
		}, [3]v3{{0.3350, -0.2437, 0.3987}, {0.0127, 0.4193, 0.5358}, {-0.1981, 0.3301, -0.0334}}, &v3{0.1225, 0, 0}},
	} {
		softAndStiff(t, name, func(t *testing.T, r solverRig) {
			a := r.add(cube, v3{}, mass(2), moments(v3{0.3, 0.4, 0.5}), moving(v3{0.5, -0.3, 0.4}), spinning(v3{0.8, 0.5, -0.6}), intangible)
			b := r.add(cube, v3{1, 0.5, 0}, mass(3), moments(v3{0.9, 0.7, 0.6}), spinning(v3{-0.4, 0.3, 0.5}), intangible)
			j := r.join(c.define(a, b))
			r.run(60)
			aboutVec(t, "a's position", a.Position(), c.want[0], 0.003)
			aboutVec(t, "a's spin", a.AngularVelocity(), c.want[1], 0.01)
			aboutVec(t, "b's spin", b.AngularVelocity(), c.want[2], 0.01)
			if c.positions != nil {
				aboutVec(t, "the positions", v3{j.Position1(), j.Position2(), j.Position3()}, *c.positions, 0.006)
			}
		}, weightless)
	}
}

func TestTransmissionsTurnAsInODE(t *testing.T) {
	for name, c := range map[string]struct {
		define   func(a, b *world.Body, onA, onB world.Wheel) world.JointDef
		radius   float32
		other    world.Wheel
		backlash float32
		want     [2]v3 // spins
	}{
		"gears":    {world.Gears, 0.8385, world.Wheel{Center: v3{1, 0.5, 0}, Axis: z, Radius: 0.2795}, 0, [2]v3{{0, 0, 0.678}, {0, 0, -2.0339}}},
		"backlash": {world.Gears, 0.8385, world.Wheel{Center: v3{1, 0.5, 0}, Axis: z, Radius: 0.2795}, 0.1, [2]v3{{0, 0, 0.678}, {0, 0, -2.0339}}},
		"bevel":    {world.Gears, 1, world.Wheel{Center: v3{1, 0, 0.5}, Axis: x, Radius: 0.5}, 0, [2]v3{{0, 0, 0.9756}, {1.9512, 0, 0}}},
		"chain":    {world.Chain, 0.3, world.Wheel{Center: x, Axis: z, Radius: 0.1}, 0, [2]v3{{0, 0, 0.678}, {0, 0, 2.0339}}},
	} {
		softAndStiff(t, name, func(t *testing.T, r solverRig) {
			a := r.add(cube, v3{}, mass(2), moments(v3{0.3, 0.4, 0.5}), intangible)
			b := r.add(cube, c.other.Center, mass(3), moments(v3{0.9, 0.7, 0.6}), intangible)
			r.join(driven(world.Hinge(a, nil, v3{}, z), motor(50, 4)))
			r.join(world.Hinge(b, nil, c.other.Center, c.other.Axis))
			j := r.join(driven(c.define(a, b, world.Wheel{Axis: z, Radius: c.radius}, c.other), stops(-c.backlash, c.backlash)))
			r.run(60)
			aboutVec(t, "a's spin", a.AngularVelocity(), c.want[0], 0.005)
			aboutVec(t, "b's spin", b.AngularVelocity(), c.want[1], 0.005)
			about(t, "the slip", j.Position1(), c.backlash, 0.001)
		}, weightless)
	}
}
