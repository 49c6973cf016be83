package shape

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

const (
	// heldShare takes the place of kernel.CurvedShare for a cylinder that is on its cap
	// or wedged, and so cannot topple off its points.
	heldShare = 1e-3
	// omittedShare of the tolerance is how far a contact that found no room in a
	// manifold may close unseen.
	omittedShare = 0.02
	// rollShare of its radius is how far a round shape moves on the same flat faces.
	rollShare = 0.01
)

// reuseDistance returns how far two shapes may move on the manifolds that package
// convex has just made.
func (s *Scratch) reuseDistance(a, b *Shape, m *kernel.RelativeMotion) float32 {
	manifolds, omitted, onCap := s.collider.Manifolds, float32(s.collider.Omitted), true
	for i := range manifolds {
		made := &manifolds[i]
		onCap = onCap && made.Count >= 3
		if (*kernel.LocalManifold)(made).IsShifted(m) {
			return -1
		}
	}
	distance := min(m.ReuseDistance(0), max(omitted, omittedShare*m.Tolerance))
	switch {
	case a.Type == store.RoundShape:
		return min(kernel.CurvedShare*a.Geometry.Radius, m.Tolerance)
	case b.Type == store.RoundShape:
		return -1
	}
	ids := [...]store.GeomID{s.A, s.B}
	for k, shape := range [...]*Shape{a, b} {
		switch radius := shape.Geometry.Half.X; {
		case shape.Type != store.CylinderShape:
		case onCap || s.Store != nil && isWedged(s.Store, ids[k]):
			distance = min(distance, heldShare*radius)
		default:
			distance = min(distance, kernel.CurvedShare*radius)
		}
	}
	return distance
}

// isWedged reports whether three geoms pressed on one in the last step.
func isWedged(s *store.Store, id store.GeomID) bool {
	// Those that come later are not looked at, so a drum under thousands costs no more.
	const enough, mostTried = 3, 32
	edges, pressing := s.Pairs.Edges(id), 0
	for _, e := range edges[:min(len(edges), mostTried)] {
		if first := s.Pairs.Info[e.Pair()].FirstContact; first != 0 && s.Contacts.Constraint[first].Impulse > 0 {
			if pressing++; pressing == enough {
				return true
			}
		}
	}
	return false
}

// mostReuse returns the furthest that the shape may move on the same manifolds.
func (s *Shape) mostReuse(m *kernel.RelativeMotion) float32 {
	switch s.Type {
	case store.RoundShape:
		return min(m.ReuseDistance(0), rollShare*s.Geometry.Radius)
	case store.CylinderShape:
		return min(m.ReuseDistance(0), heldShare*s.Geometry.Half.X)
	}
	return m.ReuseDistance(0)
}

// RollDistance returns how far A may go on the manifolds that were just made, as
// long as Roll keeps them up to date.
func RollDistance(a, b *Shape, m *kernel.RelativeMotion) float32 {
	if a.Type != store.RoundShape || b.Type == store.CylinderShape {
		return 0
	}
	return min(rollShare*a.Geometry.Radius, m.Tolerance)
}

// Roll brings the manifolds of a sphere or a capsule up to date if it has barely
// moved, and reports whether it has. Their planes stay, and their points go round
// to face them again.
func Roll(s *store.State, a, b store.GeomID, hint *store.PairHint, cached *store.CachedPose) bool {
	p, q, ball := &s.Geoms.Transform[a], &s.Geoms.Transform[b], &s.Geoms.Geometry[a]
	pose := q.Pose().Relative(p.Pose())
	hint.RollDistance -= kernel.MotionBetween(cached.Pose, pose, p.BoundingRadius)
	if cached.ReuseDistance < 0 || kernel.MotionAhead(p, q, p.BoundingRadius) > hint.RollDistance {
		return false
	}
	cached.Pose = pose
	toA := p.Rotation.Inverse().Mul(s.Bodies.State[s.Geoms.Info[b].Body].Rotation)
	for id := hint.FirstContact; id != 0; id = s.Contacts.Info[id].Next {
		m := &s.Contacts.Manifold[id]
		down := toA.Rotate(m.Normal).Scale(-ball.Radius)
		for k := range m.Count {
			point := down
			if ball.Half.Z > 0 {
				was := ball.Offset.Unapply(m.OnA[k])
				across := vec.V3{X: 1, Y: 1}
				point = down.Mul(across).Unit().Scale(was.Mul(across).Len())
				point.Z = was.Z
			}
			m.OnA[k] = ball.Offset.Apply(point)
		}
		if !hint.Several {
			break
		}
	}
	return true
}
