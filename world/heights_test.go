package world_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/cubes/cubes/collide"
	"github.com/cubes/cubes/world"
)

// raise lifts the square of four samples of a 40 by 40 field that has its least corner at the origin.
func raise(r rig, ground *world.Body, height float32) {
	must(r.t, firstGeom(ground).SetHeights(20, 20, 2, slices.Repeat([]float32{height}, 4)))
}

func TestRaisedGroundLiftsOnlyWhatStandsOnIt(t *testing.T) {
	r := inAir(t, sleepy)
	ground := r.field(40, 40, level)
	var row []*world.Body
	for k := range 15 {
		row = append(row, r.add(cube, v3{0.5 + float32(k), 0.5, 0.5}))
	}
	rider, crate := r.add(cube, v3{0.5, 1.5, 0.5}), r.add(cube, v3{-18, 0.5, -18})
	rope := world.Rope(row[0], crate, row[0].Position(), crate.Position())
	rope.Axis1.High *= 1.5
	r.join(rope)
	r.run(60)
	raise(r, ground, 1.5)
	about(t, "the first", row[0].Position().Y(), 2, 0.01)
	about(t, "what rests on it", rider.Position().Y(), 3, 0.01)
	about(t, "the second, on the slope", row[1].Position().Y(), 1.25, 0.01)
	for k, b := range append(row[2:], crate) {
		about(t, fmt.Sprint("body ", k+2), b.Position().Y(), 0.5, 0.01)
	}
}

// linksOnTheGround lie along x from the origin.
func (r rig) linksOnTheGround(links int, join func(a, b *world.Body, at v3) world.JointDef) (bodies []*world.Body) {
	for k := range links {
		if bodies = append(bodies, r.add(box(0.9, 0.25, 0.5), v3{0.5 + float32(k), 0.125, 0.5})); k > 0 {
			r.join(join(bodies[k], bodies[k-1], v3{float32(k), 0.125, 0.5}))
		}
	}
	return bodies
}

func (r rig) jointsAreClosed() {
	r.t.Helper()
	for j := range r.Joints() {
		a, b := j.Anchors()
		aboutVec(r.t, "an anchor", a, b, 0.01)
	}
}

func TestRaisedGroundDrawsUpOneEndOfAChain(t *testing.T) {
	r := inAir(t, sleepy)
	ground, links := r.field(40, 40, level), r.linksOnTheGround(18, world.Ball)
	r.run(60)
	raise(r, ground, 1.5)
	for range 120 {
		r.run(1)
		between(t, "the height of the near end, which must not be thrown", links[0].Position().Y(), 0, 2.125)
		between(t, "the height of the far end", links[17].Position().Y(), 0, 0.25)
	}
	for _, link := range links {
		_, above, _ := r.Query(world.Filter{Accept: func(g *world.Geom) bool { return g.Body() == ground }}).CastRay(collide.Ray{Origin: link.Position(), Direction: y.Mul(-1), Length: 9})
		equal(t, "a link being above the ground", above, true)
	}
	r.jointsAreClosed()
}

func TestRaisedGroundLiftsWeldedBodiesAsOne(t *testing.T) {
	r := inAir(t, sleepy)
	ground, links := r.field(40, 40, level), r.linksOnTheGround(4, func(a, b *world.Body, _ v3) world.JointDef { return world.Fixed(a, b) })
	r.run(60)
	raise(r, ground, 1.5)
	about(t, "the far end", links[3].Position().Y(), 1.625, 0.01)
	r.jointsAreClosed()
}

func TestAPatchWakesOnlyWhereItsHeightsDiffer(t *testing.T) {
	r := inAir(t, sleepy)
	ground := r.field(40, 40, level)
	near, far := r.add(cube, v3{0, 0.5, 0}), r.add(cube, v3{9, 0.5, 9})
	r.run(60)
	heights := make([]float32, 41*41)
	heights[20*41+20] = 0.1
	must(t, firstGeom(ground).SetHeights(0, 0, 41, heights))
	equal(t, "who is awake", [2]bool{near.Awake(), far.Awake()}, [2]bool{true, false})
}

func TestASensorThatDoesNotMoveSensesChangedGround(t *testing.T) {
	for name, kinds := range map[string][2]trait{"kinematic": {static, kinematic}, "static": {kinematic, static}} {
		r := inAir(t, sleepy)
		ground := r.field(40, 40, level)
		r.change(ground, kinds[0])
		r.add(cube, v3{0.5, 1, 0.5}, kinds[1], sensor)
		r.run(60)
		for k, want := range []world.EventKind{world.Begin, world.End} {
			raise(r, ground, 1-float32(k))
			opened, exact := open(t, r.bytes())
			equal(t, name+": exact", exact, true)
			for _, w := range []rig{r, opened} {
				if w.run(1); len(w.Events()) != 1 || w.Events()[0].Kind != want {
					t.Errorf("%s: the events are %v", name, w.Events())
				}
			}
		}
	}
}
