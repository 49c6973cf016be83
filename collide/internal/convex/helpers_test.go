package convex

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cubes/cubes/internal/hull"
	"github.com/cubes/cubes/internal/vec"
)

var (
	up      = vec.D3{Y: 1}
	level   = vec.Identity()
	upright = vec.AxisAngle(vec.V3{X: 1}, math.Pi/2) // for what lies along z
)

func cube() Solid { return Box(vec.Splat(0.5)) }

func hullOf(points []vec.V3) Solid {
	h, err := hull.New(points)
	if err != nil {
		panic(err)
	}
	return Hull(h)
}

func hullCube() Solid {
	var corners []vec.V3
	for k := range 8 {
		corners = append(corners, vec.V3{X: float32(k & 1), Y: float32(k >> 1 & 1), Z: float32(k >> 2)})
	}
	return hullOf(corners)
}

func placed(s Solid, rotation vec.Quat, x, y, z float64) *Solid {
	s.Place(vec.Pose{Rotation: rotation})
	s.position = vec.D3{X: x, Y: y, Z: z}
	return &s
}

func moved(s *Solid, by vec.D3) *Solid {
	result := *s
	result.position = s.position.Add(by)
	return &result
}

// extent is how far a solid reaches along a unit direction. It does not use the support function.
func extent(s *Solid, d vec.D3) float64 {
	local, most := s.axes.Unapply(d), math.Inf(-1)
	switch s.kind {
	case triangleKind:
		return max(s.axes.X.Dot(d), s.axes.Y.Dot(d), s.axes.Z.Dot(d))
	case hullKind:
		for _, v := range s.hull.Vertices {
			most = max(most, v.Dot(local))
		}
	case cylinderKind:
		most = s.half.X*math.Hypot(local.X, local.Y) + s.half.Z*math.Abs(local.Z)
	default:
		most = s.half.Dot(local.Abs()) + s.radius
	}
	return s.position.Dot(d) + most
}

// shadowGap is the gap along an axis from B to A. The true gap is the greatest of these.
func shadowGap(a, b *Solid, axis vec.D3) float64 { return -extent(a, axis.Neg()) - extent(b, axis) }

// outside is zero on the surface of a solid that is no triangle, and about the distance near it.
func outside(s *Solid, p vec.D3) float64 {
	local, most := s.axes.Unapply(p.Sub(s.position)), math.Inf(-1)
	past := local.Abs().Sub(s.half)
	switch s.kind {
	case hullKind:
		for i := range s.hull.Faces {
			normal := s.axes.Apply(s.hull.Faces[i].Normal)
			most = max(most, p.Dot(normal)-extent(s, normal))
		}
		return most
	case cylinderKind:
		return max(math.Hypot(local.X, local.Y)-s.half.X, past.Z)
	case boxKind:
		return max(past.X, past.Y, past.Z)
	}
	return vec.D3{X: local.X, Y: local.Y, Z: max(past.Z, 0)}.Len() - s.radius
}

type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d dice) between(low, high float64) float64 { return low + float64((high-low)*d.Float64()) }

func (d dice) direction() vec.D3 {
	return vec.D3{X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}.Unit()
}

// rotation is often square to the axes, or nearly, since parallel features are the hard case.
func (d dice) rotation() vec.Quat {
	turn := vec.AxisAngle(d.direction().Single(), float32(d.between(0, math.Pi)))
	square := [...]vec.Quat{level, upright, vec.AxisAngle(vec.V3{Y: 1}, math.Pi/2)}[d.IntN(3)]
	return [...]vec.Quat{turn, turn, square, square.Mul(vec.AxisAngle(d.direction().Single(), 1e-3))}[d.IntN(4)].Unit()
}

// solid returns one of any kind but a triangle, at the origin.
func (d dice) solid() *Solid {
	size := func() float32 { return float32(d.between(0.1, 1)) }
	var s Solid
	switch d.IntN(5) {
	case 0:
		s = Capsule(size(), 0)
	case 1:
		s = Capsule(size(), size())
	case 2:
		s = Box(vec.V3{X: size(), Y: size(), Z: size()})
	case 3:
		s = Cylinder(size(), size())
	default:
		points := make([]vec.V3, 8+d.IntN(16))
		for i := range points {
			points[i] = d.direction().Single()
		}
		s = hullOf(points)
	}
	return placed(s, d.rotation(), 0, 0, 0)
}

func about(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func aboutVec(t *testing.T, what string, got, want vec.D3, tolerance float64) {
	t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}
