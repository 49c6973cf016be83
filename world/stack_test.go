package world_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

func TestCrookedTowersStandAwake(t *testing.T) {
	for _, levels := range []int{10, 20} {
		t.Run(fmt.Sprint(levels), func(t *testing.T) {
			r := onGround(t)
			var top *world.Body
			for k := range levels {
				top = r.add(cube, v3{0.02 * float32(k%3-1), float32(k) + 0.5, 0})
			}
			start := top.Position()
			r.run(3600)
			between(t, "drift", sideways(top.Position(), start), 0, 0.02)
			between(t, "speed", top.Velocity().Len(), 0, 0.002)
		})
	}
}

func TestTowerStandsTenKilometresOut(t *testing.T) {
	r, far := inAir(t), v3{1e4, 0, 1e4}
	r.add(box(20, 2, 20), far.Sub(y), static)
	top := r.stack(far, 10)[9]
	r.run(1200)
	between(t, "drift", sideways(top.Position(), far), 0, 0.02)
	about(t, "height", top.Position().Y(), 9.5, 0.02)
}

func TestTowerStandsAtAnyERP(t *testing.T) {
	for _, erp := range []float32{0.1, 0.2, 0.5, 0.8} {
		r := onGround(t, func(c *world.Config) { c.Solver.ERP, c.Solver.CFM = erp, 1e-5 })
		top := r.stack(v3{}, 10)[9]
		r.run(900)
		aboutVec(t, fmt.Sprint("the top at ERP ", erp), top.Position(), v3{0, 9.5, 0}, 0.03)
	}
}

func TestHundredKilosRestOnOne(t *testing.T) {
	r := onGround(t)
	r.add(cube, v3{0, 0.5, 0})
	top := r.add(cube, v3{0.05, 1.5, 0}, mass(100))
	r.run(600)
	between(t, "height", top.Position().Y(), 1.45, 1.51)
	between(t, "speed", top.Velocity().Len(), 0, 0.01)
}

func TestCrossedEdgesBear(t *testing.T) {
	r := inAir(t)
	r.add(box(4, 1, 1), v3{}, static, turned(math.Pi/4, x))
	rider := r.add(box(1, 1, 4), v3{0, 1.5, 0}, turned(math.Pi/4, z))
	r.run(30)
	between(t, "height", rider.Position().Y(), 1.39, 1.42)
}

func TestOverlapAtBirthOpensGently(t *testing.T) {
	for _, shift := range []float32{0, 0.5} {
		r := inAir(t, weightless)
		a, b := r.add(cube, v3{}), r.add(cube, v3{shift, 0, 0})
		r.run(120)
		between(t, "overlap", r.deepestOverlap(), 0, 0.025)
		between(t, "distance", a.Position().Sub(b.Position()).Len(), 0.975, 4)
		between(t, "speed", max(a.Velocity().Len(), b.Velocity().Len()), 0, 1.5)
	}
}

func TestMaxPushOutCapsTheOpening(t *testing.T) {
	r := onGround(t, weightless, func(c *world.Config) { c.Solver.MaxPushOut = 0.1 })
	sunk := r.add(ball(1), v3{})
	r.run(60)
	about(t, "rise in a second", sunk.Position().Y(), 0.1, 0.01)
}

func TestLogsLieAcrossEachOtherAndSleep(t *testing.T) {
	r, log := onGround(t, sleepy), collide.Capsule{Radius: 0.25, Length: 3}
	r.add(box(5, 1, 5), v3{0, 0.5, 0})
	var top *world.Body
	for _, side := range []float32{-1, 1} {
		r.add(log, v3{side, 1.25, 0})
		top = r.add(log, v3{0, 1.75, side}, turned(math.Pi/2, y))
	}
	r.run(300)
	between(t, "height", top.Position().Y(), 1.72, 1.76)
	equal(t, "awake", r.Stats().Awake, 0)
}

// More contacts on one body than there are colours go through the overflow.
func TestTrayCarriesAHundredBoxes(t *testing.T) {
	r := onGround(t, func(c *world.Config) { c.Workers = 2 })
	r.add(box(20, 1, 20), v3{0, 0.5, 0}, mass(50))
	var load []*world.Body
	for k := range 100 {
		load = append(load, r.add(cube, v3{float32(k%10)*1.5 - 7, 1.6, float32(k/10)*1.5 - 7}))
	}
	r.run(120)
	for _, body := range load {
		about(t, "height", body.Position().Y(), 1.5, 0.005)
	}
}
