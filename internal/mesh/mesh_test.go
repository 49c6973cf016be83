package mesh

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/cubes/cubes/internal/testutil"
	"github.com/cubes/cubes/internal/vec"
)

func TestEqualVerticesAreWeldedAndUnusedOnesDropped(t *testing.T) {
	negativeZero := float32(math.Copysign(0, -1))
	vertices := []vec.V3{{X: 9}, {}, {Z: 1}, {X: 1}, {X: 1, Y: negativeZero}, {Z: 1}, {X: 1, Z: 1}}
	m, err := New(vertices, [][3]int32{{1, 2, 3}, {1, 3, 4}, {4, 5, 6}}, nil)
	testutil.Must(t, err)
	testutil.Same(t, "vertices", m.Vertices(), []vec.V3{{}, {Z: 1}, {X: 1}, {X: 1, Z: 1}})
	testutil.Same(t, "triangles", m.Triangles(), [][3]int32{{0, 1, 2}, {0, 2, 2}, {2, 1, 3}})
	testutil.Same(t, "triangles with area", len(everyTriangle(m)), 2)
	low, high := m.Bounds()
	testutil.Same(t, "bounds", box{low, high}, box{high: vec.V3{X: 1, Z: 1}})
}

func TestOnlyRoundingMakesATriangleALine(t *testing.T) {
	far := vec.V3{X: 1e4, Y: 1e4, Z: 1e4}
	way := vec.V3{X: 0.3, Y: 0.7, Z: 0.1}
	testutil.Same(t, "a rounded line has area", hasArea(far, far.Add(way), far.AddScaled(way, 3)), false)
	testutil.Same(t, "a sliver has area", hasArea(vec.V3{}, vec.V3{X: 1e3}, vec.V3{X: 500, Z: 1e-6}), true)
	testutil.Same(t, "a speck has area", hasArea(vec.V3{}, vec.V3{X: 1e-6}, vec.V3{Z: 1e-6}), true)
}

func TestBadMeshesNameTheCause(t *testing.T) {
	vertices := []vec.V3{{}, {X: 1}, {Z: 1}}
	for _, c := range []struct {
		triangles [][3]int32
		materials []uint8
		want      string
	}{
		{nil, nil, "0 triangles"},
		{[][3]int32{{0, 1, 2}, {0, 1, 3}}, nil, "triangle 1 of a mesh uses vertex 3"},
		{[][3]int32{{0, -1, 2}}, nil, "uses vertex -1"},
		{[][3]int32{{0, 1, 2}}, []uint8{0, 1}, "2 materials for 1 triangles"},
		{[][3]int32{{0, 1, 1}}, nil, "has any area"},
	} {
		if _, err := New(vertices, c.triangles, c.materials); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestAMeshGivesBackItsTrianglesInOrder(t *testing.T) {
	for seed := range 30 {
		s := newDice(seed).soup(t)
		m := s.source.(*Mesh)
		var got [][3]vec.V3
		for _, k := range m.Triangles() {
			got = append(got, [3]vec.V3{m.Vertices()[k[0]], m.Vertices()[k[1]], m.Vertices()[k[2]]})
		}
		if !slices.Equal(got, s.corners) {
			t.Errorf("seed %d: the triangles differ", seed)
		}
	}
}

func TestAnEdgeIsActiveWhereTheSurfaceFallsAway(t *testing.T) {
	// Edge 0 of the first triangle lies along z, and its front is up.
	first := [3]vec.V3{{}, {Z: 1}, {X: 1}}
	for _, c := range []struct {
		name        string
		wings       []vec.V3 // the third corner of each neighbour
		front, back uint8
	}{
		{"open", nil, 1, 1},
		{"level", []vec.V3{{X: -1}}, 0, 0},
		{"level but for rounding", []vec.V3{{X: -1, Y: -1e-5}}, 0, 0},
		{"ridge", []vec.V3{{X: -1, Y: -0.01}}, 1, 0},
		{"valley", []vec.V3{{X: -1, Y: 0.01}}, 0, 1},
		{"cliff", []vec.V3{{Y: -1}}, 1, 0},
		{"knife", []vec.V3{{X: 1, Y: -0.1}}, 1, 0},
		{"folded flat", []vec.V3{{X: 2}}, 1, 1},
		{"on a wall", []vec.V3{{Y: -1}, {Y: 1}}, 0, 0},
	} {
		for _, ends := range [][2]vec.V3{{first[0], first[1]}, {first[1], first[0]}} {
			corners := [][3]vec.V3{first}
			for _, wing := range c.wings {
				corners = append(corners, [3]vec.V3{ends[0], ends[1], wing})
			}
			all := everyTriangle(meshOf(t, corners...))
			edges := all[slices.IndexFunc(all, func(t Triangle) bool { return t.Material == 0 })].Edges
			testutil.Same(t, c.name, [3]uint8{edges.Active(false), edges.Active(true), edges.Open()}, [3]uint8{6 | c.front, 6 | c.back, 6 | c.front&c.back})
		}
	}
}
