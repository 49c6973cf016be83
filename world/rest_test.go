package world_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// effort runs a world, and returns the mean substeps of its awake bodies over the least.
func (r rig) effort(ticks int) float32 {
	var taken, least int
	for range ticks {
		r.run(1)
		for body := range r.Awake() {
			taken, least = taken+world.SubstepsOf(body), least+r.Config().Solver.Substeps
		}
	}
	return float32(taken) / float32(least)
}

// mostEffort is what toys of like masses may cost, in steps of the least substeps. Those suit
// bodies of a metre, and the same share of yield takes 1 / √size as many.
func mostEffort(size float32) float32 { return 2 / float32(math.Sqrt(float64(size))) }

const marbleRadius = 0.008

func bowlHeight(x, z float32) float32 { return 10 * (x*x + z*z) }

func (d dice) marblesInABowl(r rig) (marbles []*world.Body) {
	r.add(new(soup).grid(-0.12, -0.12, 0.24, 16, bowlHeight).mesh(), v3{}, static)
	for k := range 100 {
		at := lattice{5, 5, 2.4 * marbleRadius}.cell(k, d)
		marbles = append(marbles, r.add(ball(marbleRadius), at.Add(y.Mul(0.04)), mass(0.005)))
	}
	return marbles
}

func TestMarblesSettleInABowlCheaply(t *testing.T) {
	r := inAir(t, sleepy)
	marbles := seededDice(0).marblesInABowl(r)
	between(t, "the effort", r.effort(600), 1, mostEffort(2*marbleRadius))
	between(t, "the median speed", medianSpeed(marbles), 0, 0.01)
	lowest, nearest := inf, inf
	for k, marble := range marbles {
		at := marble.Position()
		lowest = min(lowest, at.Y()-bowlHeight(at.X(), at.Z()))
		for _, other := range marbles[:k] {
			nearest = min(nearest, at.Sub(other.Position()).Len())
		}
	}
	between(t, "the least height over the bowl, in radii", lowest/marbleRadius, 0.9, 1.2)
	between(t, "the least distance of two marbles, in diameters", nearest/(2*marbleRadius), 0.95, 1.01)
}

// The cup is twelve planes about the origin, 8 cm across.
func (d dice) diceInACup(r rig) (cubes []*world.Body, cup []collide.Plane) {
	for k := range 6 {
		sin, cos := sinCos(float32(k) * math.Pi / 6)
		cup = append(cup, r.fence(0.04, v3{cos, 0, sin})...)
	}
	for k := range 30 {
		cubes = append(cubes, r.add(box(0.016, 0.016, 0.016), lattice{2, 2, 0.031}.cell(k, d), mass(0.005), oriented(d.rotation())))
	}
	return cubes, append(cup, collide.Plane{Normal: y})
}

func TestDiceSettleInACupCheaply(t *testing.T) {
	r := onGround(t, sleepy)
	cubes, cup := seededDice(0).diceInACup(r)
	between(t, "the effort", r.effort(300), 1, mostEffort(0.016))
	between(t, "the deepest overlap, in sides", deepestShare(cubes, cup...), 0, 0.05)
	equal(t, "bodies awake", r.Stats().Awake, 0)
}

// jenga has the game's own sizes, and returns a block of the top storey.
func (r rig) jenga() *world.Body { return r.crossedTower(18, 3, 0.075, 0.015)[52] }

func TestAJengaTowerStandsCheaply(t *testing.T) {
	r := onGround(t) // kept awake, as it is in play
	top := r.jenga()
	start := top.Position()
	between(t, "the effort", r.effort(600), 1, mostEffort(0.015))
	aboutVec(t, "the top", top.Position(), start, 0.005*start.Y())
	about(t, "its speed", top.Velocity().Len(), 0, 0.001)
}

// junkHeap drops ragdolls, bottles, barrels, crates and boards into a bin.
func (d dice) junkHeap(r rig) {
	r.fence(1.8, x, z)
	for k := range 3 {
		r.ragdoll(v3{d.within(-0.5, 0.5), 0.3 + 0.4*float32(k), d.within(-0.5, 0.5)})
	}
	props := []struct {
		shape collide.Shape
		kg    float32
	}{
		{collide.Cylinder{Radius: 0.04, Length: 0.25}, 0.5},
		{collide.Cylinder{Radius: 0.29, Length: 0.88}, 60},
		{box(0.6, 0.6, 0.6), 25},
		{box(1, 0.03, 0.15), 2.5},
		{box(0.22, 0.07, 0.1), 3},
	}
	for k := range 36 {
		prop := props[k%len(props)]
		r.add(prop.shape, lattice{3, 3, 1.15}.cell(k, d).Add(y.Mul(1.3)), mass(prop.kg), oriented(d.rotation()))
	}
}

// A body may be knocked by a faster one of its island, or start to fall. With neither, it stays.
func TestWhatRestsInAHeapIsNotKicked(t *testing.T) {
	const resting, restTicks, lever = 0.05, 5, 2
	for seed := range 6 {
		r := onGround(t, sleepy)
		seededDice(seed).junkHeap(r)
		rested, before := map[*world.Body]int{}, map[*world.Body]float32{}
		var kick, watched float32
		for range 450 {
			r.run(1)
			for island := range r.Islands() {
				var fastest float32
				for _, body := range island {
					fastest = max(fastest, before[body])
				}
				for _, body := range island {
					speed := body.Velocity().Len()
					if rested[body] >= restTicks && body.Awake() {
						kick, watched = max(kick, speed-lever*fastest), watched+1
					}
					if rested[body]++; speed > resting {
						rested[body] = 0
					}
					before[body] = speed + 0.3*body.AngularVelocity().Len() // at a usual prop's rim
				}
			}
		}
		between(t, fmt.Sprint("seed ", seed, ": the speed that came from nowhere"), kick, 0, resting+g*tick)
		between(t, "ticks of bodies at rest and awake", watched, 100, inf)
	}
}

func TestRingsOfWedgesStackAndSleep(t *testing.T) {
	const rings, wedges, inner, outer, tall = 12, 12, 0.3, 0.4, 0.15
	var shapes []collide.Shape
	for k := range wedges {
		var corners []v3
		for end := range 2 {
			sin, cos := sinCos(2 * math.Pi * float32(k+end) / wedges)
			for _, radius := range []float32{inner, outer} {
				corners = append(corners, v3{radius * cos, -tall / 2, radius * sin}, v3{radius * cos, tall / 2, radius * sin})
			}
		}
		shapes = append(shapes, built(collide.NewHull(corners)))
	}
	for seed := range 3 {
		r, d := onGround(t, sleepy), seededDice(seed)
		var top *world.Body
		for k := range rings {
			at := v3{d.within(-0.01, 0.01), 1.07 * tall * (float32(k) + 0.5), d.within(-0.01, 0.01)}
			top = r.add(shapes[0], at, mass(20), turned(d.Float32(), y), func(def *world.BodyDef) { def.Geoms = world.DefaultBody(shapes...).Geoms })
		}
		r.run(400)
		const height = (rings - 0.5) * tall
		about(t, fmt.Sprint("seed ", seed, ": the height of the top"), top.Position().Y(), height, 0.01*height)
		equal(t, fmt.Sprint("seed ", seed, ": bodies awake"), r.Stats().Awake, 0)
	}
}
