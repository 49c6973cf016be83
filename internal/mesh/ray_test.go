package mesh

import (
	"math"
	"testing"

	"github.com/cubes/cubes/internal/testutil"
	"github.com/cubes/cubes/internal/vec"
)

func TestRaysOnARamp(t *testing.T) {
	// It rises by 3 in 4 along x.
	field, err := NewField(2, 2, 4, 4, []float32{0, 3, 0, 3}, nil)
	testutil.Must(t, err)
	triangles := everyTriangle(field)
	up, down := vec.D3{X: -0.6, Y: 0.8}, vec.D3{Y: -1}
	for _, s := range []source{field, meshOf(t, triangles[0].Corners, triangles[1].Corners)} {
		for _, c := range []struct {
			origin, direction vec.D3
			length            float64
			want              Hit // zero for none
		}{
			{vec.D3{X: 2, Y: 5, Z: 1}, down, 9, Hit{3.5, up, 0}},
			{vec.D3{X: 2, Y: 5, Z: 3}, down, math.Inf(1), Hit{3.5, up, 1}},
			{vec.D3{X: 2, Y: 5, Z: 1}, down, 3.4, Hit{}},
			{vec.D3{X: 2, Y: -1, Z: 1}, down.Neg(), 9, Hit{2.5, up.Neg(), 0}},
			{vec.D3{X: -7, Y: 1.5, Z: 1}, vec.D3{X: 1}, 99, Hit{9, up, 0}},
			{vec.D3{X: 2, Y: 1, Z: 1}, down, 9, Hit{}},
			{vec.D3{X: 4.01, Y: 5, Z: 1}, down, 9, Hit{}},
			{vec.D3{X: 2, Y: 1.5, Z: -1}, vec.D3{Z: 1}, 9, Hit{}},
		} {
			got, ok := s.Cast(c.origin, c.direction, c.length)
			if ok != (c.want != Hit{}) || ok && (got.Index != c.want.Index || math.Abs(got.Distance-c.want.Distance)+got.Normal.Sub(c.want.Normal).Len() > 1e-12) {
				t.Errorf("a %T, %+v: got %v, %+v", s, c, ok, got)
			}
		}
	}
}

// crossing meets a ray with a triangle's plane, and tests that point against each edge.
func crossing(t [3]vec.V3, origin, direction vec.D3) (distance float64, ok bool) {
	a := t[0].Double()
	normal := t[1].Double().Sub(a).Cross(t[2].Double().Sub(a))
	distance = a.Sub(origin).Dot(normal) / direction.Dot(normal)
	ok = distance >= 0
	for k := range t {
		from, to := t[k].Double(), t[(k+1)%3].Double()
		ok = ok && to.Sub(from).Cross(origin.AddScaled(direction, distance).Sub(from)).Dot(normal) >= 0
	}
	return distance, ok
}

func TestRaysFindTheFirstOfAllTriangles(t *testing.T) {
	hits := 0
	for seed := range 100 {
		d := newDice(seed)
		s := d.sample(t)
		low, high := s.Bounds()
		for trial := range 30 {
			target := d.in(low, high)
			origin := d.near(target, 20)
			if trial%2 == 0 {
				origin.Y = target.Y + d.between(-0.3, 0.3) // so it skims many cells
			}
			direction, length := target.Sub(origin).Double().Unit(), float64(d.between(0, 60))
			want := Hit{Distance: length, Index: -1}
			for i, corners := range s.corners {
				if distance, ok := crossing(corners, origin.Double(), direction); ok && distance < want.Distance {
					want = Hit{Distance: distance, Index: int32(i)}
				}
			}
			got, ok := s.Cast(origin.Double(), direction, length)
			if ok != (want.Index >= 0) || ok && (got.Index != want.Index || math.Abs(got.Distance-want.Distance) > 1e-9 || got.Normal.Dot(direction) >= 0) {
				t.Fatalf("seed %d, trial %d: got %v, %+v, want %+v", seed, trial, ok, got, want)
			}
			if ok {
				hits++
			}
		}
	}
	if hits < 500 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestNoRaySlipsThroughACornerOrAnEdge(t *testing.T) {
	for seed := range 40 {
		d := newDice(seed)
		field, s := d.field(t)
		var corners [][3]vec.V3
		for _, c := range s.corners {
			if exists(c) {
				corners = append(corners, c)
			}
		}
		mesh := meshOf(t, corners...)
		for trial := range 100 {
			c := corners[d.IntN(len(corners))]
			target := c[trial%3].Double().AddScaled(c[(trial+1)%3].Double().Sub(c[trial%3].Double()), float64(trial%2)/2)
			way := d.near(vec.V3{Y: 30}, float32(trial%5)).Double()
			for _, s := range []source{field, mesh} {
				if _, ok := s.Cast(target.Add(way), way.Unit().Neg(), way.Len()+1e-6); !ok {
					t.Fatalf("seed %d: a ray passes %v of a %T", seed, target, s)
				}
			}
		}
	}
}
