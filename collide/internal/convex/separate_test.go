package convex

import (
	"fmt"
	"math"
	"testing"

	"github.com/cubes/cubes/internal/vec"
)

func TestKnownGaps(t *testing.T) {
	edgeDown, edgeUp := vec.AxisAngle(vec.V3{Z: 1}, math.Pi/4), vec.AxisAngle(vec.V3{X: 1}, math.Pi/4)
	across, slant := vec.AxisAngle(vec.V3{Y: 1}, math.Pi/2), vec.D3{X: 0.6, Y: 0.8}
	triangle := Triangle(vec.D3{X: -4, Z: -4}, vec.D3{Z: 4}, vec.D3{Z: -4})
	ball, block, barrel := Capsule(0.5, 0), placed(cube(), level, 0, 0, 0), placed(Cylinder(0.5, 1), upright, 0, 0, 0)
	for _, c := range []struct {
		name   string
		a, b   *Solid
		gap    float64
		normal vec.D3
	}{
		{"balls", placed(ball, level, 3, 4, 0), placed(ball, level, 0, 0, 0), 4, slant},
		{"a ball by an edge", placed(ball, level, 3.5, 4.5, 0), block, 4.5, slant},
		{"a ball with its centre in a box", placed(ball, level, 0.1, 0.4, 0), block, -0.6, up},
		{"a ball by a rim", placed(ball, level, 3.5, 5, 0), barrel, 4.5, slant},
		{"a ball by a triangle's edge", placed(ball, level, 3, 4, 0), &triangle, 4.5, slant},
		{"a ball under a triangle", placed(ball, level, -1, -2, 0), &triangle, 1.5, up.Neg()},
		{"crossed edges", placed(cube(), edgeDown, 0, 2, 0), placed(hullCube(), edgeUp, 0, 0, 0), 2 - math.Sqrt2, up},
		{"cubes deep in each other", placed(hullCube(), level, 0.2, 0.3, 0.1), block, -0.7, up},
		{"crossed cylinders", placed(Cylinder(0.25, 1), across, 0.3, 0.7, 0.2), placed(Cylinder(0.5, 1), level, 0, 0, 0), -0.05, up},
		{"cap on cap", placed(Cylinder(0.5, 1), upright, 0.3, 2.1, 0), barrel, 0.1, up},
		{"a capsule on a cap", placed(Capsule(0.25, 2), level, 0.1, 1.2, 0), barrel, -0.05, up},
		{"a cylinder on its side", placed(Cylinder(0.25, 2), level, 0.1, 0.8, 0), block, 0.05, up},
	} {
		hit, _ := Nearest(*c.a, c.b, 10)
		about(t, c.name+": the gap", hit.Distance, c.gap, 1e-5)
		aboutVec(t, c.name+": the normal", hit.Normal, c.normal, 1e-4)
		if _, ok := Nearest(*c.a, c.b, c.gap-0.01); ok {
			t.Errorf("%s: found out of reach", c.name)
		}
	}
}

// Two points a gap apart, with that gap between the shadows on their line, are the nearest.
func TestSolidsThatAreApartHaveTheirNearestPointsFound(t *testing.T) {
	for seed := range 3000 {
		d, what := newDice(seed), fmt.Sprint("seed ", seed)
		a, b, axis := d.solid(), d.solid(), d.direction()
		a = moved(a, axis.Scale(math.Pow(10, d.between(-4, 0))-shadowGap(a, b, axis)))
		hit, _ := Nearest(*a, b, 10)
		about(t, what+": the gap along the normal", shadowGap(a, b, hit.Normal), hit.Distance, 1e-5)
		about(t, what+": the point off B", outside(b, hit.Position), 0, 1e-4)
		about(t, what+": the point off A", outside(a, hit.Position.AddScaled(hit.Normal, hit.Distance)), 0, 2e-3)
	}
}

func TestNoWayOutOfAnOverlapIsMuchShorter(t *testing.T) {
	for seed := range 1000 {
		d, what := newDice(seed), fmt.Sprint("seed ", seed)
		a, b := d.solid(), d.solid()
		if seed%10 > 0 {
			a = moved(a, d.direction().Scale(d.between(0, a.inner+b.inner)))
		}
		hit, ok := Nearest(*a, b, 0)
		if !ok {
			t.Fatalf("%s: no overlap", what)
		}
		about(t, what+": the normal's length", hit.Normal.Len(), 1, 1e-5)
		about(t, what+": the gap along the normal", shadowGap(a, b, hit.Normal), hit.Distance, 1e-5)
		for range 200 {
			if gap := shadowGap(a, b, d.direction()); gap > hit.Distance*(1-depthShare)+1e-5 {
				t.Errorf("%s: the gap is %v, but %v along another axis", what, hit.Distance, gap)
				break
			}
		}
	}
}

func TestBoundsAreTight(t *testing.T) {
	for seed := range 200 {
		d := newDice(seed)
		s := moved(d.solid(), d.direction())
		along := func(sign float64) vec.D3 {
			return vec.D3{X: extent(s, vec.D3{X: sign}), Y: extent(s, vec.D3{Y: sign}), Z: extent(s, vec.D3{Z: sign})}.Scale(sign)
		}
		low, high := s.SweptBounds(vec.D3{X: 2, Y: -3})
		aboutVec(t, fmt.Sprint("seed ", seed, ": the low corner"), low, along(-1).Add(vec.D3{Y: -3}), 1e-6)
		aboutVec(t, fmt.Sprint("seed ", seed, ": the high corner"), high, along(1).Add(vec.D3{X: 2}), 1e-6)
	}
}

// A point p of a convex set is the nearest to the origin if p·(v − p) ≥ 0 for each corner v.
func TestNearestOnTriangleEvenIfItIsALine(t *testing.T) {
	for seed := range 2000 {
		d := newDice(seed)
		a, b, c := d.direction(), d.direction(), d.direction().Scale(2)
		switch seed % 4 {
		case 0:
			c = a.AddScaled(b.Sub(a), d.between(-2, 2))
		case 1:
			c = a
		}
		p, wa, wb, wc := nearestOnTriangle(a, b, c)
		aboutVec(t, fmt.Sprint("seed ", seed, ": the weighted corners"), a.Scale(wa).AddScaled(b, wb).AddScaled(c, wc), p, 1e-9)
		if min(wa, wb, wc, p.Dot(a.Sub(p)), p.Dot(b.Sub(p)), p.Dot(c.Sub(p))) < -1e-9 {
			t.Errorf("seed %d: %v is not the nearest", seed, p)
		}
	}
}
