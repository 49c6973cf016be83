package space

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// offLine bounds how far turning takes any point of a geom off the straight line
// of its centre, in the coming step. For a turn by θ and a displacement d:
//
//	swing   = min(θ, 2) r     r the distance from the axis that matters
//	sagitta = min(θ, 2) |d| / 2, if the centre itself goes round
func offLine(s *store.State, m *member) float32 {
	turn := m.Transform.AngularDisplacement
	angle := turn.Len()
	distance := m.TurningRadius(turn)
	if m.Geometry.Offset.Position != (vec.V3{}) || s.Bodies.Info[s.Geoms.Info[m.id].Body].Joints > 0 {
		distance += float32(0.5 * m.Transform.Displacement.Len())
	}
	return float32(vec.Min(angle, 2) * distance)
}

// turnsFast reports whether turning spoils a manifold that is made once for the step.
func turnsFast(a, b *member, offA, offB float32) bool {
	// Under this share of the size, an error is no more than resting contacts allow.
	const harmless = 0.1
	innerA, innerB := a.Geometry.InnerRadius(), b.Geometry.InnerRadius()
	bends := func(m *member, off float32) bool {
		return m.Transform.AngularDisplacement.LenSq() > kernel.FastTurn*kernel.FastTurn && off > harmless*vec.Min(innerA, innerB)
	}
	return bends(a, offA) || bends(b, offB) || offA+offB > innerA+innerB
}
