package world_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// crateOnGround returns a world with a crate of 1 m and 10 kg at its origin.
func crateOnGround() (*world.World, *world.Body) {
	w, err := world.New(world.DefaultConfig())
	orExit(err)
	_, err = w.AddStatic(collide.Plane{Normal: mgl32.Vec3{0, 1, 0}}, collide.Pose{})
	orExit(err)
	def := world.DefaultBody(collide.Box{Size: mgl32.Vec3{1, 1, 1}})
	def.Position, def.Mass, def.Data, def.Geoms[0].Events = mgl32.Vec3{0, 0.5, 0}, 10, "the crate", true
	crate, err := w.AddBody(def)
	orExit(err)
	return w, crate
}

func ExampleQuery() {
	w, crate := crateOnGround()
	ball, start := collide.Sphere{Radius: 0.25}, collide.Pose{Position: mgl32.Vec3{-3, 0.25, 0}}

	// The ball lies on the ground, which does not stop it going along.
	hit, _, err := w.Query(world.Filter{}).Sweep(ball, start, mgl32.Vec3{10, 0, 0})
	orExit(err)
	fmt.Printf("it rolls %.2f m to %v\n", hit.Distance, hit.Geom.Body().Data())

	start.Position = mgl32.Vec3{0, 3, 0}
	hit, _, err = w.Query(world.Filter{Skip: crate}).Closest(ball, start, 10)
	orExit(err)
	fmt.Printf("the ground is %.2f m away\n", hit.Distance)
	// Output:
	// it rolls 2.25 m to the crate
	// the ground is 2.75 m away
}

func ExampleBody_Data() {
	w, crate := crateOnGround()
	for range 2 {
		orExit(w.Step(1.0/60, nil))
		for _, e := range w.Events() {
			fmt.Println(e.A.Body().Data(), "lands:", e.Kind == world.Begin)
			crate.Remove()
		}
	}
	// Output:
	// the crate lands: true
	// the crate lands: false
}

func ExampleBody_SetDef() {
	w, crate := crateOnGround()
	def := crate.Def()
	def.Kind = world.Kinematic
	orExit(crate.SetDef(def))

	orExit(crate.MoveTo(collide.Pose{Position: mgl32.Vec3{0, 2, 0}}, 0.5))
	for range 30 {
		orExit(w.Step(1.0/60, nil))
	}
	fmt.Printf("it is lifted to %.2f m\n", crate.Position().Y())
	// Output: it is lifted to 2.00 m
}

func ExampleBody_TakeOut() {
	w, crate := crateOnGround()
	for _, change := range []func(){crate.TakeOut, crate.PutBack} {
		change()
		hit, _, err := w.Query(world.Filter{}).CastRay(collide.Ray{Origin: mgl32.Vec3{0, 5, 0}, Direction: mgl32.Vec3{0, -1, 0}, Length: 9})
		orExit(err)
		fmt.Println("a ray goes", hit.Distance, "m")
	}
	// Output:
	// a ray goes 5 m
	// a ray goes 4 m
}

func ExampleWorld_Blast() {
	w, crate := crateOnGround()
	// Halfway to its radius, this gives 50 N s to each m².
	orExit(w.Blast(mgl32.Vec3{-10.5, 0.5, 0}, 20, 100, world.Filter{}))
	fmt.Printf("the crate leaves at %.0f m/s\n", crate.Velocity().X())
	// Output: the crate leaves at 5 m/s
}
