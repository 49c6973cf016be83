package world_test

import (
	"slices"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func TestSleepersFallWhenTheirSupportGoes(t *testing.T) {
	away := collide.Pose{Position: v3{9, 0.5, 0}}
	for name, takeAway := range map[string]func(*world.Body){
		"removed":    (*world.Body).Remove,
		"teleported": func(b *world.Body) { must(t, b.SetPose(away)) },
		"filtered":   func(b *world.Body) { b.Geoms()[0].SetFilter(1, 0) },
	} {
		for _, kind := range []world.Kind{world.Dynamic, world.Kinematic, world.Static} {
			r := onGround(t, sleepy)
			support := r.add(cube, v3{0, 0.5, 0}, func(d *world.BodyDef) { d.Kind = kind })
			top := r.stack(y, 2)[1]
			r.run(60)
			equal(t, "awake before", r.Stats().Awake, 0)
			takeAway(support)
			r.run(120)
			between(t, "height once the support is "+name, top.Position().Y(), 1.45, 1.51)
		}
	}
}

func TestWhatWakesAnIsland(t *testing.T) {
	for name, disturb := range map[string]func(rig, *world.Body){
		"force":    func(_ rig, b *world.Body) { must(t, b.AddForce(x)) },
		"torque":   func(_ rig, b *world.Body) { must(t, b.AddTorque(x)) },
		"impulse":  func(_ rig, b *world.Body) { must(t, b.AddImpulse(x)) },
		"velocity": func(_ rig, b *world.Body) { must(t, b.SetVelocity(x)) },
		"spin":     func(_ rig, b *world.Body) { must(t, b.SetAngularVelocity(x)) },
		"pose":     func(_ rig, b *world.Body) { must(t, b.SetPose(place(b.Position().Add(x.Mul(1e-3))))) },
		"wake":     func(_ rig, b *world.Body) { b.Wake() },
		"joint":    func(r rig, b *world.Body) { r.join(world.Fixed(b, nil)) },
		"contact":  func(r rig, _ *world.Body) { r.add(cube, v3{0, 3.5, 0}) },
		"obstacle": func(r rig, _ *world.Body) { r.add(cube, v3{0.9, 0.5, 0}, static) },
	} {
		r := onGround(t, sleepy)
		stack, bystander := r.stack(v3{}, 3), r.add(cube, v3{5, 0.5, 0})
		r.run(60)
		equal(t, "awake before", r.Stats().Awake, 0)
		disturb(r, stack[0])
		r.run(1)
		equal(t, "the top awake after a "+name, stack[2].Awake(), true)
		equal(t, "the bystander awake after a "+name, bystander.Awake(), false)
	}
}

func TestSlowBodyInFlightStaysAwake(t *testing.T) {
	r := onGround(t, sleepy, gravity(y.Mul(-0.01)))
	b := r.add(cube, v3{0, 10, 0})
	r.run(600)
	about(t, "fall", 10-b.Position().Y(), 0.5, 0.01)
}

func TestSleepWaitsForBothStepsAndTime(t *testing.T) {
	for _, limits := range []world.AutoDisable{{Steps: 40}, {Time: 39.5 * tick}, {Steps: 40, Time: tick}} {
		limits.Enabled, limits.Linear, limits.Angular = true, 1, 1
		r := onGround(t, func(c *world.Config) { c.AutoDisable = limits })
		b := r.add(cube, v3{0, 0.5, 0})
		r.run(39)
		equal(t, "awake a step before", b.Awake(), true)
		r.run(1)
		equal(t, "awake", b.Awake(), false)
		equal(t, "moved as it fell asleep", len(slices.Collect(r.Moved())), 1)
		r.run(1)
		equal(t, "moved while asleep", len(slices.Collect(r.Moved())), 0)
	}
}

func TestOneRestlessBodyKeepsOnlyItsIslandAwake(t *testing.T) {
	r := onGround(t, sleepy, friction(0))
	deck := r.add(box(6, 1, 2), v3{0, 0.5, 0}, mass(1000))
	r.add(slab, v3{-2, 1.25, 0}, moving(x.Mul(2)))
	r.run(120)
	equal(t, "awake under the slider", deck.Awake(), true)
	r.run(120)
	equal(t, "awake once it has left", deck.Awake(), false)
	equal(t, "islands", len(slices.Collect(r.Islands())), 2)
}

func TestBodiesAddedAsleepStaySoUntilDisturbed(t *testing.T) {
	r := onGround(t, sleepy)
	stack := r.stack(v3{}, 4, asleep)
	r.join(world.Fixed(stack[2], stack[3]))
	r.run(5)
	equal(t, "awake", r.Stats().Awake, 0)
	stack[0].Remove()
	equal(t, "awake without their support", len(slices.Collect(r.Awake())), 3)
}

func TestNewGravityWakesEverything(t *testing.T) {
	r := onGround(t, sleepy)
	b := r.add(cube, v3{0, 0.5, 0})
	r.run(60)
	config := r.Config()
	config.Gravity = y
	must(t, r.SetConfig(config))
	r.run(60)
	about(t, "height", b.Position().Y(), 1, 0.01)
}
