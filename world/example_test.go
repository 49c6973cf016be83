package world_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

// check stands in for a program's own error handling.
func check[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A crate falls to the ground and goes to sleep.
func Example() {
	w := check(world.New(world.DefaultConfig()))
	check(w.AddStatic(collide.Plane{Normal: mgl32.Vec3{0, 1, 0}}, collide.Pose{}))
	def := world.DefaultBody(collide.Box{Size: mgl32.Vec3{1, 1, 1}})
	def.Position = mgl32.Vec3{0, 5, 0}
	crate := check(w.AddBody(def))

	for crate.Awake() {
		if err := w.Step(1.0/60, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("asleep at a height of %.2f m\n", crate.Position().Y())
	// Output: asleep at a height of 0.50 m
}

// ODE's three calls, with a near callback that turns the ground to ice.
func ExampleWorld_Collide() {
	w := check(world.New(world.DefaultConfig()))
	check(w.AddStatic(collide.Plane{Normal: mgl32.Vec3{0, 1, 0}}, collide.Pose{}))
	def := world.DefaultBody(collide.Box{Size: mgl32.Vec3{1, 1, 1}})
	def.Position, def.Velocity = mgl32.Vec3{0, 0.5, 0}, mgl32.Vec3{3, 0, 0}
	puck := check(w.AddBody(def))

	ice := func(c *world.Contact) bool {
		c.Surface.Friction = 0
		return true
	}
	for range 60 {
		w.Collide(ice)
		if err := w.QuickStep(1.0 / 60); err != nil {
			log.Fatal(err)
		}
		w.ClearContacts()
	}
	fmt.Printf("slid %.1f m\n", puck.Position().X())
	// Output: slid 3.0 m
}

// A motor opens a door until it meets its stop.
func ExampleHinge() {
	w := check(world.New(world.DefaultConfig()))
	door := check(w.AddBody(world.DefaultBody(collide.Box{Size: mgl32.Vec3{1, 2, 0.1}})))
	def := world.Hinge(door, nil, mgl32.Vec3{-0.5, 0, 0}, mgl32.Vec3{0, 1, 0})
	def.Axis1 = solver.Axis{Low: 0, High: 1.5, Motor: solver.Motor{Velocity: 1, MaxForce: 5}}
	hinge := check(w.AddJoint(def))

	for range 120 {
		if err := w.Step(1.0/60, nil); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("open by %.2f rad\n", hinge.Position1())
	// Output: open by 1.50 rad
}

// Events tell how hard a body was hit, to choose a sound for it.
func ExampleWorld_Events() {
	w := check(world.New(world.DefaultConfig()))
	check(w.AddStatic(collide.Plane{Normal: mgl32.Vec3{0, 1, 0}}, collide.Pose{}))
	def := world.DefaultBody(collide.Sphere{Radius: 0.5})
	def.Position, def.Geoms[0].Events = mgl32.Vec3{0, 5.5, 0}, true
	check(w.AddBody(def))

	for range 120 {
		if err := w.Step(1.0/60, nil); err != nil {
			log.Fatal(err)
		}
		for _, event := range w.Events() {
			if event.Kind == world.Begin {
				fmt.Printf("a thud of %.0f N s\n", event.Impulse)
			}
		}
	}
	// Output: a thud of 10 N s
}

func ExampleQuery_CastRay() {
	w := check(world.New(world.DefaultConfig()))
	check(w.AddStatic(collide.Sphere{Radius: 1}, collide.Pose{Position: mgl32.Vec3{10, 0, 0}}))

	hit, ok, err := w.Query(world.Filter{}).CastRay(collide.Ray{Direction: mgl32.Vec3{1, 0, 0}, Length: 100})
	fmt.Println(hit.Distance, ok, err)
	// Output: 9 true <nil>
}
