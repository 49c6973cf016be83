package world_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// addCrate adds a cube of 1 m and 1 kg.
func addCrate(w *world.World, at mgl32.Vec3) *world.Body {
	def := world.DefaultBody(collide.Box{Size: mgl32.Vec3{1, 1, 1}})
	def.Position = at
	return check(w.AddBody(def))
}

// A hinge that bears 500 N is torn off by a shove.
func ExampleJointDef_breaking() {
	w := check(world.New(world.DefaultConfig()))
	door := addCrate(w, mgl32.Vec3{0.5, 0, 0})
	def := world.Hinge(door, nil, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	def.BreakForce, def.Data = 500, "the front door"
	check(w.AddJoint(def))

	if err := door.AddForce(mgl32.Vec3{2000, 0, 0}); err != nil {
		log.Fatal(err)
	}
	if err := w.Step(1.0/60, nil); err != nil {
		log.Fatal(err)
	}
	for _, event := range w.Events() {
		if event.Kind == world.Break {
			fmt.Printf("%v flies off at %.0f m/s\n", event.Joint.Data(), door.Velocity().X())
		}
	}
	// Output: the front door flies off at 25 m/s
}

// A spring shuts a gate, which bounces off its stop before it rests.
func ExampleJointDef_springAndStops() {
	w := check(world.New(world.DefaultConfig()))
	def := world.Hinge(addCrate(w, mgl32.Vec3{0.5, 0, 0}), nil, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	def.Axis1 = solver.Axis{Low: -1, High: 0, Bounce: 0.5, Spring: solver.AxisSpring{Target: -2, Stiffness: 5, Damping: 0.5}}
	gate := check(w.AddJoint(def))
	runSeconds(w, 3)
	fmt.Printf("shut at %.2f\n", gate.Position1())

	// A soft stop gives under the spring.
	axis := gate.Axis1()
	axis.Softness = solver.Spring(45, 10, 1.0/60)
	if err := gate.SetAxis1(axis); err != nil {
		log.Fatal(err)
	}
	runSeconds(w, 3)
	fmt.Printf("pressed in to %.2f\n", gate.Position1())
	// Output:
	// shut at -1.00
	// pressed in to -1.10
}

// A crate is winched up, and then let fall to the rope's end.
func ExampleRope() {
	w := check(world.New(world.DefaultConfig()))
	crate := addCrate(w, mgl32.Vec3{})
	rope := check(w.AddJoint(world.Rope(crate, nil, crate.Position(), mgl32.Vec3{0, 5, 0})))
	for _, motor := range []solver.Motor{{Velocity: -1, MaxForce: 1000}, {}} {
		if err := rope.SetMotor(1, motor); err != nil {
			log.Fatal(err)
		}
		runSeconds(w, 2)
		fmt.Printf("%.1f m\n", rope.Position1())
	}
	// Output:
	// 3.0 m
	// 5.0 m
}

// An arm droops to the edge of its cone.
func ExampleConeTwist() {
	w := check(world.New(world.DefaultConfig()))
	def := world.ConeTwist(addCrate(w, mgl32.Vec3{1, 0, 0}), nil, mgl32.Vec3{}, mgl32.Vec3{1, 0, 0})
	def.Axis1.Low, def.Axis1.High, def.Axis2.High = -0.3, 0.3, 0.6
	shoulder := check(w.AddJoint(def))
	runSeconds(w, 2)
	fmt.Printf("a swing of %.2f\n", shoulder.Position2())
	// Output: a swing of 0.60
}

// A weak suspension bottoms out.
func ExampleHinge2_travel() {
	w := check(world.New(world.DefaultConfig()))
	def := world.Hinge2(addCrate(w, mgl32.Vec3{}), nil, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{1, 0, 0})
	def.Suspension, def.Axis3 = solver.Spring(20, 5, 1.0/60), solver.Axis{Low: -0.2, High: 0.1}
	wheel := check(w.AddJoint(def))
	runSeconds(w, 2)
	fmt.Printf("%.2f m\n", wheel.Position3())
	// Output: -0.20 m
}

// One wheel drives another through gears, and then through a chain.
func ExampleGears() {
	for _, connect := range []func(a, b *world.Body, onA, onB world.Wheel) world.JointDef{world.Gears, world.Chain} {
		w := check(world.New(world.DefaultConfig()))
		small := world.Wheel{Axis: mgl32.Vec3{0, 0, 1}, Radius: 0.5}
		large := world.Wheel{Center: mgl32.Vec3{2, 0, 0}, Axis: small.Axis, Radius: 1.5}
		a, b := addCrate(w, small.Center), addCrate(w, large.Center)
		drive := world.Hinge(a, nil, small.Center, small.Axis)
		drive.Axis1.Motor = solver.Motor{Velocity: 6, MaxForce: 10}
		check(w.AddJoint(drive))
		output := check(w.AddJoint(world.Hinge(b, nil, large.Center, large.Axis)))
		check(w.AddJoint(connect(a, b, small, large)))
		runSeconds(w, 1)
		fmt.Printf("%.1f rad/s\n", output.Rate1())
	}
	// Output:
	// -2.0 rad/s
	// 2.0 rad/s
}

// The same motor on axis 1 of each of ODE's rarer joints.
func ExampleJoint_SetMotor() {
	config := world.DefaultConfig()
	config.Gravity = mgl32.Vec3{}
	origin, x, y, z := mgl32.Vec3{}, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, 1}
	for _, joint := range []struct {
		name   string
		define func(*world.Body) world.JointDef
	}{
		{"Piston", func(a *world.Body) world.JointDef { return world.Piston(a, nil, origin, x) }},
		{"PR", func(a *world.Body) world.JointDef { return world.PR(a, nil, origin, x, y) }},
		{"PU", func(a *world.Body) world.JointDef { return world.PU(a, nil, origin, x, y, z) }},
		{"Plane2D", func(a *world.Body) world.JointDef { return world.Plane2D(a, nil, x, y) }},
		{"DHinge", func(a *world.Body) world.JointDef { return world.DHinge(a, nil, origin, y, x) }},
		{"AMotor", func(a *world.Body) world.JointDef { return world.AMotor(a, nil, x, y) }},
		{"EulerMotor", func(a *world.Body) world.JointDef { return world.EulerMotor(a, nil, x, z) }},
		{"LMotor", func(a *world.Body) world.JointDef { return world.LMotor(a, nil, x, y) }},
	} {
		w := check(world.New(config))
		crate := addCrate(w, origin)
		if err := check(w.AddJoint(joint.define(crate))).SetMotor(1, solver.Motor{Velocity: 2, MaxForce: 50}); err != nil {
			log.Fatal(err)
		}
		runSeconds(w, 1)
		fmt.Printf("%s: %.0f m/s, %.0f rad/s\n", joint.name, crate.Velocity().Len(), crate.AngularVelocity().Len())
	}
	// Output:
	// Piston: 2 m/s, 0 rad/s
	// PR: 2 m/s, 0 rad/s
	// PU: 0 m/s, 2 rad/s
	// Plane2D: 2 m/s, 0 rad/s
	// DHinge: 0 m/s, 2 rad/s
	// AMotor: 0 m/s, 2 rad/s
	// EulerMotor: 0 m/s, 2 rad/s
	// LMotor: 2 m/s, 0 rad/s
}
