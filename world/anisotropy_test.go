package world_test

import (
	"math"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/solver"
	"github.com/cubes/cubes/world"
)

func coated(surface solver.Surface) trait {
	return func(d *world.BodyDef) { d.Geoms[0].Surface = &surface }
}

func directed(direction v3, along, across float32) trait {
	return coated(solver.Surface{FrictionDirection: direction, Friction: along, Friction2: across})
}

// onEachSled has a flat sled of 100 kg stand on a floor of friction 1, which leaves the
// mix the square root of the sled's. With its mass in a load, its island is stiff.
func onEachSled(t *testing.T, surface solver.Surface, heading float32, test func(r rig, sled *world.Body)) {
	t.Helper()
	for _, name := range []string{"soft", "stiff"} {
		t.Run(name, func(t *testing.T) {
			r := onGround(t, friction(1), func(c *world.Config) { c.Solver.SweepsOnly = name == "soft" })
			sled := r.add(box(2, 0.02, 2), y.Mul(0.01), turned(heading, y), coated(surface), mass(map[string]float32{"soft": 100, "stiff": 1}[name]))
			if name == "stiff" {
				r.join(world.Fixed(r.add(box(2, 0.02, 2), y.Mul(0.04), mass(99)), sled))
			}
			r.run(5)
			test(r, sled)
			r.mustBeStiff(name == "stiff")
		})
	}
}

func (r rig) pull(body *world.Body, force v3, ticks int) {
	for range ticks {
		must(r.t, body.AddForce(force))
		r.run(1)
	}
}

func TestFrictionDiffersAlongAndAcrossItsDirection(t *testing.T) {
	const heading, weight = 0.5, 100 * g
	along := v3{float32(math.Cos(heading)), 0, -float32(math.Sin(heading))}
	across := y.Cross(along)
	ski := solver.Surface{FrictionDirection: x.Mul(3), Friction: 0.1 * 0.1, Friction2: 0.8 * 0.8}
	for _, c := range []struct{ pull, gain v3 }{
		{along.Mul(0.09), v3{}}, {across.Mul(0.75), v3{}}, {along.Mul(0.3), along.Mul(0.2)}, {across.Mul(0.9), across.Mul(0.1)},
	} {
		onEachSled(t, ski, heading, func(r rig, sled *world.Body) {
			r.pull(sled, c.pull.Mul(weight), 60)
			aboutVec(r.t, "the velocity", sled.Velocity(), c.gain.Mul(g), 0.01)
		})
	}
}

// Of all forces within the ellipse, friction is the one that takes most power:
// Fᵢ = −N μᵢ² vᵢ / |μ v|. So a pull of just that keeps the velocity.
func TestDirectedFrictionTakesTheMostPower(t *testing.T) {
	onEachSled(t, solver.Surface{FrictionDirection: x, Friction: 0.3 * 0.3, Friction2: 0.8 * 0.8}, 0, func(r rig, sled *world.Body) {
		velocity := v3{2, 0, 1}
		for body := range r.Awake() {
			must(r.t, body.SetVelocity(velocity))
		}
		r.pull(sled, v3{0.09 * 2, 0, 0.64}.Mul(100*g), 60)
		aboutVec(r.t, "the velocity", sled.Velocity(), velocity, 0.01)
	})
}

func TestASkateGlidesOnlyAlongItsBlade(t *testing.T) {
	for _, skate := range []solver.Surface{
		{FrictionDirection: x, Friction2: inf}, {FrictionDirection: z, Friction: inf}, {FrictionDirection: x, Friction2: 1000, FrictionIsForce: true},
	} {
		onEachSled(t, skate, 0, func(r rig, sled *world.Body) {
			r.pull(sled, v3{100, 0, 2000}, 60)
			aboutVec(r.t, "the velocity", sled.Velocity(), x, 0.002)
		})
	}
}

func TestSlipIsASpeedForEachNewtonAtEachPoint(t *testing.T) {
	for surface, want := range map[solver.Surface]v3{
		{Friction: 1, Slip: 0.002}:                                                   {0.1, 0, 0.2},
		{FrictionDirection: z, Friction: 1, Friction2: 1, Slip: 0.002}:               {0, 0, 0.2},
		{FrictionDirection: z, Friction: 1, Friction2: 1, Slip: 0.002, Slip2: 0.004}: {0.2, 0, 0.2},
		{FrictionDirection: y, Friction2: 1, Slip2: 0.002}:                           {0.1, 0, 0.2},
	} {
		onEachSled(t, surface, 0, func(r rig, sled *world.Body) {
			r.pull(sled, v3{200, 0, 400}, 60)
			aboutVec(r.t, "the velocity", sled.Velocity(), want, 0.001)
		})
	}
}

func TestTheFrictionDirectionTurnsWithItsGeom(t *testing.T) {
	r := onGround(t, friction(1))
	sled := r.add(box(1, 0.1, 1), y.Mul(0.05), directed(x, 0, 1), spinning(y.Mul(8)))
	r.run(60)
	blade := sled.Rotation().Rotate(x)
	between(t, "how far it has turned", float32(math.Abs(float64(blade.Z()))), 0.3, 1)
	for c := range sled.Contacts() {
		aboutVec(t, "the contact's direction", c.Surface.FrictionDirection, blade, 1e-4)
	}
	r.pull(sled, blade, 60)
	aboutVec(t, "the velocity", sled.Velocity(), blade, 0.002)
}

func TestAnImpactObeysDirectedFriction(t *testing.T) {
	r := inAir(t, weightless, friction(1), bounce(1))
	r.add(collide.Plane{Normal: y}, v3{}, static, directed(x, 0, 1))
	b := r.add(ball(0.5), y, moving(v3{1, -5, 1}))
	r.run(20)
	aboutVec(t, "the velocity", b.Velocity(), v3{1, 5, 5.0 / 7}, 0.005)
}
