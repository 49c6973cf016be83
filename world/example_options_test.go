package world_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

func runSeconds(w *world.World, seconds int) {
	for range 60 * seconds {
		orExit(w.Step(1.0/60, nil))
	}
}

func ExampleLock() {
	w, crate := crateOnGround()
	def := crate.Def()
	def.Lock = world.LockZ | world.LockRX | world.LockRY // it stays in the xy plane
	orExit(crate.SetDef(def))

	orExit(crate.AddImpulseAt(mgl32.Vec3{20, 0, 50}, mgl32.Vec3{0.5, 0.5, 0.5}))
	runSeconds(w, 1)
	fmt.Printf("x is %.1f and z is %v\n", crate.Position().X(), crate.Position().Z())
	// Output: x is 0.3 and z is 0
}

func ExampleBodyDef_balloon() {
	w, _ := crateOnGround()
	def := world.DefaultBody(collide.Sphere{Radius: 0.2})
	def.Position, def.GravityScale, def.LinearDamping = mgl32.Vec3{0, 2, 0}, new(float32(-0.5)), new(float32(0.05))
	def.AutoDisable = &world.AutoDisable{Enabled: true, Linear: 0.1, Angular: 0.5, Time: 2} // for when it meets a ceiling
	balloon, err := w.AddBody(def)
	orExit(err)

	runSeconds(w, 3)
	fmt.Printf("it rises at %.1f m/s\n", balloon.Velocity().Y())
	// Output: it rises at 1.6 m/s
}

func ExampleGeom_SetSurface_skis() {
	w, sled := crateOnGround()
	orExit(sled.Geoms()[0].SetSurface(solver.Surface{FrictionDirection: mgl32.Vec3{1, 0, 0}, Friction: 0, Friction2: 0.6}))

	orExit(sled.SetVelocity(mgl32.Vec3{2, 0, 2}))
	runSeconds(w, 1)
	fmt.Printf("it glides on at %.1f m/s, and has skidded %.1f m\n", sled.Velocity().Len(), sled.Position().Z())
	// Output: it glides on at 2.0 m/s, and has skidded 0.3 m
}

// A ball rolls to rest inside a hollow sphere, which is no shape of the engine's.
func ExampleWorld_AddContact() {
	const bowlRadius, radius = 2, 0.25
	w, err := world.New(world.DefaultConfig())
	orExit(err)
	def := world.DefaultBody(collide.Sphere{Radius: radius})
	def.Position = mgl32.Vec3{1, -1, 0}
	ball, err := w.AddBody(def)
	orExit(err)

	for ball.Awake() {
		outward := ball.Position().Normalize()
		c := world.Contact{A: ball.Geoms()[0], Surface: solver.Surface{Friction: 1, Rolling: 0.005}}
		c.Manifold.Normal, c.Manifold.Count = outward.Mul(-1), 1
		c.Manifold.Points[0] = collide.Point{Position: outward.Mul(bowlRadius), Depth: ball.Position().Len() + radius - bowlRadius}
		orExit(w.AddContact(c))
		orExit(w.Step(1.0/60, nil))
	}
	fmt.Printf("it sleeps %.2f m below the centre\n", -ball.Position().Y())
	// Output: it sleeps 1.75 m below the centre
}
