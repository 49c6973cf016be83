package world_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

var plank, plankInertia = box(0.2, 1, 2), v3{5.0 / 12, 4.04 / 12, 1.04 / 12}

func plankMomentum(b *world.Body) v3 {
	spin := b.Rotation().Inverse().Rotate(b.AngularVelocity())
	return b.Rotation().Rotate(mgl32.Diag3(plankInertia).Mul3x1(spin))
}

func TestTumblingKeepsMomentumAndEnergy(t *testing.T) {
	for _, c := range []struct {
		spin  v3
		ticks int
		loss  float32
	}{{v3{0.1, 5, 0.1}, 600, 0.01}, {v3{1, 30, 1}, 3600, 0.5}} {
		r := inAir(t, weightless)
		b := r.add(plank, v3{}, spinning(c.spin))
		start := plankMomentum(b)
		r.run(c.ticks)
		aboutVec(t, "angular momentum", plankMomentum(b), start, c.loss*start.Len())
		between(t, "energy kept", plankMomentum(b).Dot(b.AngularVelocity())/start.Dot(c.spin), 1-c.loss, 1.001)
	}
}

func TestSpinTurnsByItsAngle(t *testing.T) {
	for _, rate := range []float32{1, 100, 500} {
		r := inAir(t, weightless)
		b := r.add(cube, v3{}, spinning(z.Mul(rate)))
		r.run(1)
		aboutVec(t, "the x axis", b.Rotation().Rotate(x), mgl32.QuatRotate(rate*tick, z).Rotate(x), 1e-3)
	}
}

func TestLoadsLastOneStep(t *testing.T) {
	r := inAir(t, weightless)
	b := r.add(cube, v3{}, mass(2))
	must(t, b.AddForce(x.Mul(120)))
	must(t, b.AddTorque(y.Mul(20)))
	must(t, b.AddForceAt(y.Mul(60), x))
	r.run(3)
	aboutVec(t, "velocity", b.Velocity(), v3{1, 0.5, 0}, 1e-5)
	aboutVec(t, "spin", b.AngularVelocity(), v3{0, 1, 3}, 1e-5)
}

func TestImpulsesActAtOnce(t *testing.T) {
	b := inAir(t).add(cube, v3{}, mass(2))
	must(t, b.AddImpulse(z))
	must(t, b.AddImpulseAt(y, x))
	aboutVec(t, "velocity", b.Velocity(), v3{0, 0.5, 0.5}, 1e-6)
	aboutVec(t, "velocity of the point", b.VelocityAt(x), v3{0, 3.5, 0.5}, 1e-5)
}

func TestDampingTakesItsShareEachStep(t *testing.T) {
	r := inAir(t, weightless, func(c *world.Config) { c.Solver.LinearDamping, c.Solver.AngularDamping = 0.1, 0.5 })
	b := r.add(cube, v3{}, moving(x), spinning(y))
	r.run(2)
	about(t, "speed", b.Velocity().X(), 0.81, 1e-6)
	about(t, "spin", b.AngularVelocity().Y(), 0.25, 1e-6)
}

// dumbbell is two unit cubes on a diagonal, the second three times as dense.
func dumbbell(d *world.BodyDef) {
	heavy := world.DefaultGeom(cube)
	heavy.Offset.Position, heavy.Density = v3{4, 4, 0}, 3
	d.Geoms, d.Mass = append(d.Geoms, heavy), 4
}

func TestCompoundBodyCombinesMass(t *testing.T) {
	r := inAir(t, weightless)
	b := r.add(cube, z, dumbbell)
	aboutVec(t, "origin", b.Position(), z, 1e-5)
	aboutVec(t, "centre of mass", b.CenterOfMass(), v3{3, 3, 1}, 1e-5)
	aboutVec(t, "second geom", b.Geoms()[1].Pose().Position, v3{4, 4, 1}, 1e-5)

	const along, across = 4.0 / 6, 4.0/6 + 1*18 + 3*2
	for axis, inertia := range map[v3]float32{{1, 1, 0}: along, {1, -1, 0}: across, z: across} {
		r := inAir(t, weightless)
		b := r.add(cube, z, dumbbell)
		must(t, b.AddTorque(axis.Mul(inertia)))
		r.run(1)
		aboutVec(t, "spin", b.AngularVelocity(), axis.Mul(tick), 1e-4)
	}
}

func TestCompoundBodyStandsOnItsFeet(t *testing.T) {
	r := onGround(t, sleepy)
	table := r.add(box(3, 0.2, 2), v3{0, 1.2, 0}, func(d *world.BodyDef) {
		for _, at := range []v3{{-1, -0.6, -0.8}, {1, -0.6, -0.8}, {0, -0.6, 0.8}} {
			leg := world.DefaultGeom(collide.Capsule{Radius: 0.1, Length: 0.8})
			leg.Offset = collide.Pose{Position: at, Rotation: mgl32.QuatRotate(math.Pi/2, x)}
			d.Geoms = append(d.Geoms, leg)
		}
	})
	r.run(120)
	aboutVec(t, "position", table.Position(), v3{0, 1.1, 0}, 0.005)
	equal(t, "awake", table.Awake(), false)
}

func TestDefMakesATwin(t *testing.T) {
	r, other := inAir(t), inAir(t)
	b := r.add(cube, z, dumbbell, spinning(v3{1, 2, 3}))
	r.run(20)
	twin, err := other.AddBody(b.Def())
	must(t, err)
	r.run(20)
	other.run(20)
	aboutVec(t, "the twin's position", twin.Position(), b.Position(), 1e-4)
	aboutVec(t, "the twin's spin", twin.AngularVelocity(), b.AngularVelocity(), 1e-4)
}

func TestKinematicBodyCarriesItsLoad(t *testing.T) {
	r := inAir(t, sleepy)
	lift := r.add(box(4, 1, 4), v3{0, -0.5, 0}, kinematic)
	load := r.stack(v3{}, 2)[1]
	r.run(60)
	equal(t, "awake while still", r.Stats().Awake, 0)

	// Slower than the idle speed, yet the load must not be left asleep.
	must(t, lift.SetVelocity(v3{0.01, 0.01, 0}))
	r.run(600)
	aboutVec(t, "lift", lift.Position(), v3{0.1, -0.4, 0}, 1e-4)
	aboutVec(t, "load", load.Position(), v3{0.1, 1.6, 0}, 0.005)
}

func TestTeleportAfterCollideLeavesOldContactsBehind(t *testing.T) {
	r := onGround(t)
	b := r.stack(v3{}, 2)[1]
	r.run(10)
	r.Collide(nil)
	must(t, b.SetPose(collide.Pose{Position: v3{5, 0.6, 0}}))
	must(t, r.QuickStep(tick))
	between(t, "speed", b.Velocity().Len(), 0, 1.01*g*tick)
	r.run(60)
	aboutVec(t, "position", b.Position(), v3{5, 0.5, 0}, 0.002)
}

func TestIDsAreDenseAndReused(t *testing.T) {
	r := inAir(t)
	bodies := r.stack(v3{}, 3)
	bodies[1].Remove()
	equal(t, "removed", bodies[1].Removed(), true)
	equal(t, "first ID", bodies[0].ID(), 0)
	equal(t, "reused ID", r.add(cube, x).ID(), bodies[1].ID())
	equal(t, "bodies", r.Stats().Bodies, 3)
}
