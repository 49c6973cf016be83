package convex

import (
	"math"

	"github.com/cubes/cubes/internal/vec"
)

// A cap that is tilted by less than wobbleTilt rolls round its rim so quickly that
// one point would lag behind within a step, and the wobble would feed itself.
// Under restingTilt it only sags.
const restingTilt, wobbleTilt = 4e-4, 0.05

// flankRim appends a manifold of the rim to either side, if a contact is the
// lowest point of a cap that is slightly tilted on a flat face, as far as that
// face goes. For a plane or a mesh, other is nil.
func (c *Collider) flankRim(s, other *Solid, isA bool, contact *point, normal vec.D3, material uint8) {
	if s.kind != cylinderKind {
		return
	}
	toward, on := normal.Neg(), contact.onA
	if !isA {
		toward, on = normal, contact.onB
	}
	axis := s.faceNormal(toward)
	lean := toward.AddScaled(axis, -toward.Dot(axis))
	tilt := lean.Len()
	if tilt < restingTilt || tilt > wobbleTilt || isLevel(tilt, s.half.X, c.sway(contact.gap)) {
		return
	}
	if other != nil && other.faceNormal(toward.Neg()).Dot(toward) > -faceCosine {
		return
	}
	lead := lean.Scale(s.half.X / tilt)
	if on.Sub(s.position.AddScaled(axis, s.half.Z).Add(lead)).Len() > spacingShare*s.half.X {
		return
	}
	var flanks selection
	points := &c.flanks
	for k, sine := range [...]float64{-0.2, 0.2, -0.5, 0.5} {
		way := axis.Cross(lead).Scale(sine).AddScaled(lead, math.Sqrt(1-float64(sine*sine))-1)
		rise := -way.Dot(toward)
		onA, onB := way, way.AddScaled(toward, rise)
		if !isA {
			onA, onB = onB, onA
		}
		points[k] = point{contact.onA.Add(onA), contact.onB.Add(onB), contact.gap + rise}
		foot := points[k].onB
		if !isA {
			foot = points[k].onA
		}
		if other == nil || other.isNear(foot, float64(spacingShare*s.half.X)) {
			flanks.add(&points[k])
		}
	}
	c.emit(&flanks, normal, material)
}

// isNear reports whether a point is within reach of the solid.
func (s *Solid) isNear(p vec.D3, reach float64) bool {
	_, near := Nearest(Point(p, reach), s, reach)
	return near
}
