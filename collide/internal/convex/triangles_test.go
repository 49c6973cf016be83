package convex

import (
	"fmt"
	"math"
	"testing"

	"github.com/cubes/cubes/internal/mesh"
	"github.com/cubes/cubes/internal/testutil"
	"github.com/cubes/cubes/internal/vec"
)

// ground returns the triangles of a square 8 m wide about the origin, cut into cells.
// Unless they are joined, each is a mesh of its own, with every edge open.
func ground(t *testing.T, cells int, joined bool, height func(x float32) float32) []mesh.Triangle {
	var vertices []vec.V3
	var triangles [][3]int32
	side := int32(cells + 1)
	for i := range side * side {
		x, z := 8*float32(i%side)/float32(cells)-4, 8*float32(i/side)/float32(cells)-4
		if vertices = append(vertices, vec.V3{X: x, Y: height(x), Z: z}); i%side > 0 && i >= side {
			triangles = append(triangles, [3]int32{i, i - side, i - 1}, [3]int32{i - 1, i - side, i - side - 1})
		}
	}
	if !joined {
		var loose []mesh.Triangle
		for i, k := range triangles {
			first := int32(3 * i)
			loose = append(loose, mesh.Triangle{Corners: [3]vec.V3{vertices[k[0]], vertices[k[1]], vertices[k[2]]}, Vertices: [3]int32{first, first + 1, first + 2}, Edges: 0b111111})
		}
		return loose
	}
	m, err := mesh.New(vertices, triangles, nil)
	testutil.Must(t, err)
	return m.Append(nil, vec.Splat(-9), vec.Splat(9))
}

func TestALevelMeshIsAsAPlane(t *testing.T) {
	flat := func(float32) float32 { return 0 }
	floors := [][]mesh.Triangle{ground(t, 1, true, flat), ground(t, 32, true, flat), ground(t, 16, false, flat)}
	var collider Collider
	for seed := range 900 {
		d, what := newDice(seed), fmt.Sprint("seed ", seed)
		a, gap, motion := d.solid(), d.between(-0.002, 0.01), atRest
		side := up.Scale(float64(seed%2*2 - 1))
		a = moved(a, side.Scale(extent(a, side.Neg())+gap).Add(vec.D3{X: d.between(-1, 1), Z: float64(d.IntN(3)) / 4}))
		motion.Displacement = vec.D3{X: d.between(-0.2, 0.2), Z: d.between(-0.2, 0.2)}
		collider.Triangles(a, floors[seed%3], nil, &motion)
		about(t, what+": the least gap of a point", leastGap(collider.Manifolds), gap, motion.Tolerance)
		for _, m := range collider.Manifolds {
			aboutVec(t, what+": the normal", m.Normal.Double(), side, 2*riseSine) // a rise is measured only toward corners
		}
	}
}

func TestABallMeetsBothSidesOfAValleyAndOnlyTheTopOfARidge(t *testing.T) {
	var collider Collider
	valley := ground(t, 8, true, func(x float32) float32 { return 0.75 * vec.Abs(x) })
	collider.Triangles(placed(Capsule(0.4, 0), level, 0, 0.5, 0.3), valley, nil, &atRest)
	testutil.Same(t, "manifolds in the valley", len(collider.Manifolds), 2)
	var sum vec.D3
	for _, m := range collider.Manifolds {
		sum = sum.Add(m.Normal.Double())
		about(t, "the gap in the valley", gapOf(&m, 0), 0, 1e-6)
	}
	aboutVec(t, "the sum of their normals", sum, up.Scale(1.6), 1e-6)

	// From below, the same triangles are a ridge.
	sin, cos := math.Sincos(0.3)
	collider.Triangles(placed(Capsule(0.4, 0), level, 0.4*sin, -0.4*cos, 0.3), valley, nil, &atRest)
	about(t, "the gap on the ridge", leastGap(collider.Manifolds), 0, 1e-6)
	for _, m := range collider.Manifolds {
		aboutVec(t, "the normal on the ridge", m.Normal.Double(), vec.D3{X: sin, Y: -cos}, 1e-6)
	}
}

func TestTheNearestTriangleOfRoughGroundIsMet(t *testing.T) {
	var collider Collider
	for seed := range 300 {
		d := newDice(seed)
		triangles := ground(t, 8, true, func(float32) float32 { return float32(d.between(-0.3, 0.3)) })
		c := castOf(moved(d.solid(), d.direction().Add(up.Scale(4))), up.Scale(-9))
		for _, triangle := range triangles {
			if hit, ok := c.AgainstTriangle(triangle.Corners[0].Double(), triangle.Corners[1].Double(), triangle.Corners[2].Double()); ok {
				c.Limit = hit.Distance
			}
		}
		collider.Triangles(moved(&c.Solid, up.Scale(-c.Limit)), triangles, nil, &atRest)
		about(t, fmt.Sprint("seed ", seed, ": the least gap of a point"), leastGap(collider.Manifolds), 0, atRest.Tolerance)
	}
}
