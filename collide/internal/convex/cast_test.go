package convex

import (
	"fmt"
	"math"
	"testing"

	"github.com/cubes/cubes/internal/vec"
)

func castOf(s *Solid, way vec.D3) Cast {
	return Cast{Solid: *s, Direction: way.Unit(), Length: way.Len(), Limit: way.Len()}
}

func TestABallIsCastOntoAnEdge(t *testing.T) {
	c := castOf(placed(Capsule(0.5, 0), level, 0.8, 5, 0), vec.D3{Y: -9})
	onBox, ok := c.Against(placed(cube(), level, 0, 0, 0))
	onTriangle, alsoOK := c.AgainstTriangle(vec.D3{X: 0.5, Y: 0.5, Z: -1}, vec.D3{X: 0.5, Y: 0.5, Z: 1}, vec.D3{Y: 0.5})
	if !ok || !alsoOK {
		t.Fatalf("the hits are %v and %v", ok, alsoOK)
	}
	for _, hit := range []Hit{onBox, onTriangle} {
		about(t, "the distance", hit.Distance, 4.1, 1e-4)
		aboutVec(t, "the normal", hit.Normal, vec.D3{X: 0.6, Y: 0.8}, 1e-4)
		aboutVec(t, "the point", hit.Position, vec.D3{X: 0.5, Y: 0.5}, 1e-6)
	}
}

// The gap is convex along the path, so a search by thirds finds the least.
func leastGapOnPath(c *Cast, b *Solid) float64 {
	gapAt := func(distance float64) float64 {
		hit, _ := Nearest(*moved(&c.Solid, c.Direction.Scale(distance)), b, 99)
		return hit.Distance
	}
	from, to := 0.0, c.Length
	for range 20 {
		if third := (to - from) / 3; gapAt(from+third) < gapAt(to-third) {
			to -= third
		} else {
			from += third
		}
	}
	return gapAt(from)
}

func TestACastStopsAtItsFirstTouchOrPassesClear(t *testing.T) {
	hits := 0
	for seed := range 500 {
		d, what := newDice(seed), fmt.Sprint("seed ", seed)
		start, b := d.direction().Scale(5), d.solid()
		c := castOf(moved(d.solid(), start), d.direction().Scale(2).Sub(start).Scale(2))
		hit, ok := c.Against(b)
		if !ok {
			if gap := leastGapOnPath(&c, b); gap < -2*grazeShare*c.Solid.outer {
				t.Errorf("%s: no hit, on a path that goes %v deep", what, -gap)
			}
			continue
		}
		hits++
		there, _ := Nearest(*moved(&c.Solid, c.Direction.Scale(hit.Distance)), b, 1)
		about(t, what+": the gap at the hit", there.Distance, c.Tolerance()/2, c.Tolerance())
		about(t, what+": the point off B", outside(b, hit.Position), 0, 1e-4)
		if there.Normal.Dot(c.Direction) >= 0 || hit.Normal.Dot(c.Direction) >= 0 {
			t.Errorf("%s: the hit is on the way out", what)
		}
	}
	if hits < 100 {
		t.Errorf("only %d casts hit", hits)
	}
}

func TestACastMeetsAPlaneWithItsLowestPoint(t *testing.T) {
	for seed := range 200 {
		d := newDice(seed)
		normal := d.direction()
		a := moved(d.solid(), normal.Scale(3))
		c := castOf(a, d.direction().AddScaled(normal, -2).Scale(9))
		hit, ok := c.AgainstPlane(vec.D3{}, normal)
		about(t, "the distance", hit.Distance, extent(a, normal.Neg())/c.Direction.Dot(normal), 1e-4)
		about(t, "the point off A", outside(moved(a, c.Direction.Scale(hit.Distance)), hit.Position), 0, 1e-4)
		c.Direction = c.Direction.Neg()
		if _, leaving := c.AgainstPlane(vec.D3{}, normal); !ok || leaving {
			t.Errorf("seed %d: it hits %v on the way in, and %v on the way out", seed, ok, leaving)
		}
	}
}

func TestASunkCastPassesWhatIsFlushWithItsFloor(t *testing.T) {
	for seed := range 500 {
		d := newDice(seed)
		a := d.solid()
		depth := a.inner * math.Pow(10, d.between(-3, -0.7))
		c := castOf(moved(a, up.Scale(extent(a, up.Neg())-depth)), vec.D3{X: 9, Z: d.between(-2, 2)})
		c.Sink(depth)
		_, flush := c.Against(placed(Box(vec.V3{X: 1, Y: 1, Z: 9}), level, 4, -1, 0))
		_, step := c.Against(placed(Box(vec.V3{X: 1, Y: 1, Z: 9}), level, 4, 2*(depth+c.graze())*a.outer/a.inner-1, 0))
		if flush || !step {
			t.Errorf("seed %d: it hits a flush tile %v, and a step %v", seed, flush, step)
		}
	}
}

func TestShrinkingMovesTheSurfaceInByTheDepth(t *testing.T) {
	for seed := range 200 {
		d := newDice(seed)
		whole := d.solid()
		shrunk, depth := *whole, whole.inner*d.between(0, 2*deepShare)
		most := shrunk.shrink(depth)
		for range 20 {
			way := d.direction()
			if in := extent(whole, way) - extent(&shrunk, way); in < depth-1e-6 || in > most+1e-6 {
				t.Fatalf("seed %d: the surface moves in by %v, want %v to %v", seed, in, depth, most)
			}
		}
	}
}
