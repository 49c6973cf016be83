package convex

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/cubes/cubes/internal/vec"
)

var atRest = Motion{Reach: 0.02, Tolerance: 0.002}

func gapOf(m *Manifold, k int32) float64 { return float64(m.OnA[k].Sub(m.OnB[k]).Dot(m.Normal)) }

// leastGap is infinite if there is no point.
func leastGap(manifolds []Manifold) float64 {
	least := math.Inf(1)
	for i := range manifolds {
		for k := range manifolds[i].Count {
			least = min(least, gapOf(&manifolds[i], k))
		}
	}
	return least
}

func TestKnownManifolds(t *testing.T) {
	block := placed(hullCube(), level, 0, -0.5, 0)
	for _, c := range []struct {
		name string
		a    *Solid
		want []vec.V3 // on B
	}{
		{"a ball", placed(Capsule(0.5, 0), level, 0.1, 0.499, 0.2), []vec.V3{{X: 0.1, Z: 0.2}}},
		{"a cube that overhangs", placed(cube(), level, 0.25, 0.499, 0.5), []vec.V3{{X: -0.25}, {X: 0.5}, {X: -0.25, Z: 0.5}, {X: 0.5, Z: 0.5}}},
		{"a cube on its edge", placed(cube(), vec.AxisAngle(vec.V3{Z: 1}, math.Pi/4), 0, math.Sqrt2/2-0.001, 0.25), []vec.V3{{Z: -0.25}, {Z: 0.5}}},
		{"a long capsule", placed(Capsule(0.25, 2), level, 0.1, 0.249, 0), []vec.V3{{X: 0.1, Z: -0.5}, {X: 0.1, Z: 0.5}}},
		{"a short log", placed(Cylinder(0.25, 0.3), level, 0, 0.249, 0), []vec.V3{{Z: -0.3}, {Z: 0.3}}},
	} {
		var collider Collider
		about(t, c.name+": the gap", collider.Solids(c.a, block, &atRest, vec.D3{}, new(Corners)), -0.001, 1e-6)
		if len(collider.Manifolds) != 1 || int(collider.Manifolds[0].Count) != len(c.want) {
			t.Errorf("%s: got %+v", c.name, collider.Manifolds)
			continue
		}
		m := &collider.Manifolds[0]
		aboutVec(t, c.name+": the normal", m.Normal.Double(), up, 1e-6)
		for k, want := range c.want {
			about(t, c.name+": a point's gap", gapOf(m, int32(k)), -0.001, 1e-6)
			if !slices.ContainsFunc(m.OnB[:m.Count], func(p vec.V3) bool { return p.Sub(want).Len() < 2e-3 }) {
				t.Errorf("%s: %v is not among %v", c.name, want, m.OnB[:m.Count])
			}
		}
	}
}

func TestManifoldsLieOnBothSolidsAndHoldTheDeepestPoint(t *testing.T) {
	var collider Collider
	for seed := range 3000 {
		d, what := newDice(seed), fmt.Sprint("seed ", seed)
		a, b := moved(d.solid(), d.direction().Scale(5)), d.solid()
		if seed%2 == 0 {
			a.position = up.Scale(5).AddScaled(d.direction(), 0.5)
		}
		apart, _ := Nearest(*a, b, 9)
		a = moved(a, apart.Normal.Scale(d.between(-0.002, 0.01)-apart.Distance))
		near, _ := Nearest(*a, b, 9)
		gap := near.Distance
		// The second search starts from the simplex of the first.
		var last Corners
		for range 2 {
			about(t, what+": the gap", collider.Solids(a, b, &atRest, vec.D3{}, &last), gap, atRest.Tolerance/10)
			about(t, what+": the least gap of a point", leastGap(collider.Manifolds), gap, atRest.Tolerance)
			for _, m := range collider.Manifolds {
				about(t, what+": the gap along the normal", shadowGap(a, b, m.Normal.Double()), gap, atRest.Tolerance)
				for k := range m.Count {
					about(t, what+": a point off A", outside(a, m.OnA[k].Double()), 0, atRest.Reach)
					about(t, what+": a point off B", outside(b, m.OnB[k].Double()), 0, atRest.Reach)
				}
			}
		}
	}
}

func TestManifoldsOnAPlaneHoldTheLowestPoint(t *testing.T) {
	var collider Collider
	for seed := range 1000 {
		d, what := newDice(seed), fmt.Sprint("seed ", seed)
		a, gap := d.solid(), d.between(-0.002, 0.01)
		a = moved(a, up.Scale(extent(a, up.Neg())+gap))
		about(t, what+": the gap", collider.Plane(a, up, &atRest), gap, 1e-6)
		about(t, what+": the least gap of a point", leastGap(collider.Manifolds), gap, atRest.Tolerance)
		for _, m := range collider.Manifolds {
			for k := range m.Count {
				about(t, what+": a point off the solid", outside(a, m.OnA[k].Double()), 0, atRest.Tolerance)
				about(t, what+": a point off the plane", float64(m.OnB[k].Y), 0, 1e-6)
			}
		}
	}
}

func TestARimIsNotHeldUpPastTheEdgeOfATable(t *testing.T) {
	// The cap leans toward +z, and its lowest point is 1 cm in from the edge at x = 0.5.
	disc := placed(Cylinder(0.4, 0.1), vec.AxisAngle(vec.V3{X: 1}, math.Pi/2+0.02), 0.49, 0, 0)
	table := placed(cube(), level, 0, -0.5-extent(disc, up.Neg()), 0)
	for _, pair := range [][2]*Solid{{disc, table}, {table, disc}} {
		var collider Collider
		collider.Solids(pair[0], pair[1], &atRest, vec.D3{}, new(Corners))
		if len(collider.Manifolds) != 2 {
			t.Fatalf("got %+v", collider.Manifolds)
		}
		for _, m := range collider.Manifolds {
			for _, p := range m.OnB[:m.Count] {
				if p.X > 0.501 {
					t.Errorf("the point %v is in the air", p)
				}
			}
		}
	}
}

func TestAContactLooksAheadToTheFirstTouch(t *testing.T) {
	var collider Collider
	block, motion := placed(cube(), level, 0, 0, 0), atRest
	motion.Displacement = vec.D3{Y: -9}
	collider.Solids(placed(Capsule(0.5, 0), level, 0.8, 5, 0), block, &motion, vec.D3{}, new(Corners))
	if len(collider.Manifolds) != 1 {
		t.Fatalf("got %+v", collider.Manifolds)
	}
	aboutVec(t, "the normal", collider.Manifolds[0].Normal.Double(), vec.D3{X: 0.6, Y: 0.8}, 0.01)
	about(t, "the gap", leastGap(collider.Manifolds), 0.8*4.1, 0.02)

	collider.Solids(placed(Capsule(0.5, 0), level, 1.1, 5, 0), block, &motion, vec.D3{}, new(Corners))
	for _, m := range collider.Manifolds {
		if left := gapOf(&m, 0) + motion.Displacement.Dot(m.Normal.Double()); left < 0 {
			t.Errorf("a ball that goes by is stopped by %+v", m)
		}
	}
}
