package convex

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// These are shares of the inner radius of a solid that is cast.
const (
	// A cast ends within stopShare of touching.
	stopShare = 1e-4
	// An overlap under grazeShare stops no cast. Resting bodies have one, and
	// would catch on the next tile.
	grazeShare = 2e-3
)

const (
	// A solid that starts deep in another moves along it below this slope.
	leastSlope = 1e-4
	// A ball that meets anything at over steepSlope goes deeper than a graze:
	// 1 − √(1 − slope²) > grazeShare.
	steepSlope = 0.1
	// A graze's normal is kept if it is within this cosine of that deeper in.
	grazeCosine  = 0.99
	maxCastSteps = 40
)

// Hit is a point on a solid, with the normal there and a distance.
type Hit struct {
	Position, Normal vec.D3
	Distance         float64
}

// Cast is a solid on a straight path.
type Cast struct {
	Solid     Solid
	Direction vec.D3 // of unit length
	Length    float64
	Limit     float64 // hits past it are of no interest; no other hit depends on it
	Rounding  float64 // how far the solid's position may be off
}

// Into restates a solid in a frame.
func (s *Solid) Into(origin vec.D3, axes *vec.DMat3) {
	s.position, s.facing = axes.Unapply(s.position.Sub(origin)), vec.D3{}
	s.axes = vec.DMat3{X: axes.Unapply(s.axes.X), Y: axes.Unapply(s.axes.Y), Z: axes.Unapply(s.axes.Z)}
}

// Tolerance returns the widest gap at which the cast may end.
func (c *Cast) Tolerance() float64 { return float64(stopShare * c.Solid.inner) }

func (c *Cast) graze() float64 {
	return lesser(float64(grazeShare*c.Solid.inner)+c.Rounding, c.Solid.inner/4)
}

// lookahead is how far past a touch the path is followed, to tell a graze from
// a hit. Many short casts must not creep through what one would hit.
func (c *Cast) lookahead(from float64) float64 { return greater(c.Length-from, c.Solid.inner) }

// Against returns the first touch with another solid, unless the cast moves
// along it, moves away, or only grazes it.
func (c *Cast) Against(b *Solid) (Hit, bool) { return c.against(b, direction(vec.D3{}, &c.Solid, b)) }

// AgainstTriangle is Against, for either side of a triangle.
func (c *Cast) AgainstTriangle(p, q, r vec.D3) (Hit, bool) {
	b := Solid{kind: triangleKind, position: p, axes: vec.DMat3{X: p, Y: q, Z: r}}
	return c.against(&b, b.faceNormal(c.Solid.position.Sub(p)))
}

func (c *Cast) against(b *Solid, guess vec.D3) (Hit, bool) {
	a := c.Solid // a copy, since it is moved and shrunk
	first, distance, ok := advance(&a, b, c.Direction, c.Limit, c.Tolerance(), guess)
	if !ok {
		return Hit{}, false
	}
	hit, slope := Hit{first.onB, first.normal, distance}, -c.Direction.Dot(first.normal)
	if first.gap < -c.graze() {
		return hit, slope > leastSlope
	}
	if a.kind == segmentKind && slope > steepSlope {
		return hit, true
	}
	a.shrink(c.graze())
	deeper, _, ok := advance(&a, b, c.Direction, c.lookahead(distance), c.Tolerance(), first.normal)
	if deeper.normal.Dot(first.normal) < grazeCosine {
		hit.Normal = deeper.normal
	}
	return hit, ok
}

// AgainstPlane is Against, for a plane through a point.
func (c *Cast) AgainstPlane(point, normal vec.D3) (Hit, bool) {
	a := c.Solid
	now, slope := NearestOnPlane(&a, point, normal), -c.Direction.Dot(normal)
	if slope <= 0 {
		return Hit{}, false
	}
	distance := greater(now.Distance-float64(c.Tolerance()/2), 0) / slope
	along := c.Direction.AddScaled(normal, slope)
	hit := Hit{now.Position.AddScaled(along, distance), normal, distance}
	if now.Distance < -c.graze() {
		return hit, slope > leastSlope
	}
	return hit, distance <= c.Limit && float64(slope*c.lookahead(distance)) > c.graze()+lesser(now.Distance, 0)
}

// advance moves A along a unit direction until it touches B, by conservative
// advancement: the gap is convex in the distance, so Newton's steps never pass
// its first zero, and once it stops closing it never closes again.
func advance(a, b *Solid, direction vec.D3, limit, tolerance float64, guess vec.D3) (at separation, distance float64, ok bool) {
	p, start := newPair(a, b, vec.D3{}, tolerance), a.position
	at.normal = guess
	for range maxCastSteps {
		a.position, p.displacement = start.AddScaled(direction, distance), direction.Scale(limit-distance)
		at = p.separate(at.normal)
		slope := -direction.Dot(at.normal)
		if at.far || slope <= 0 {
			return at, 0, false
		}
		if at.gap <= tolerance {
			break
		}
		if distance += (at.gap - float64(tolerance/2)) / slope; distance > limit {
			return at, 0, false
		}
	}
	return at, distance, true
}

// shrink moves every part of the surface in by at least a depth.
func (s *Solid) shrink(depth float64) {
	switch s.kind {
	case segmentKind:
		s.radius -= depth
	case boxKind:
		s.half = s.half.Sub(vec.D3{X: depth, Y: depth, Z: depth})
	case cylinderKind:
		s.half = s.half.Sub(vec.D3{X: depth, Z: depth})
	default:
		scale := 1 - depth/s.inner
		s.axes = vec.DMat3{X: s.axes.X.Scale(scale), Y: s.axes.Y.Scale(scale), Z: s.axes.Z.Scale(scale)}
	}
}

// Nearest returns the point of B that is nearest A, if it is within reach. Where
// they overlap the distance is negative.
func Nearest(a Solid, b *Solid, reach float64) (Hit, bool) {
	p := newPair(&a, b, vec.D3{}, math.Max(reach, 0))
	s := p.separate(direction(vec.D3{}, &a, b))
	return Hit{s.onB, s.normal, s.gap}, !s.far && s.gap <= reach
}

// NearestOnPlane is Nearest, for a plane through a point.
func NearestOnPlane(a *Solid, point, normal vec.D3) Hit {
	lowest := a.support(normal.Neg())
	height := lowest.Sub(point).Dot(normal)
	return Hit{lowest.AddScaled(normal, -height), normal, height - a.radius}
}
