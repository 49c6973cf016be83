package shape

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// GapAlong returns the gap between the shadows of two convex geoms on a unit axis, given
// A's pose in B's frame. Most pairs that are apart need no more than one such test.
func GapAlong(s *store.Store, a, b store.GeomID, pose *vec.Pose, axis vec.V3) float32 {
	return pose.Position.Dot(axis) - extent(s, a, pose.Rotation.Unrotate(axis.Neg())) - extent(s, b, axis)
}

// extent returns how far a convex geom reaches along a unit direction in its own frame.
func extent(s *store.Store, id store.GeomID, d vec.V3) float32 {
	switch g := &s.Geoms.Geometry[id]; s.Geoms.Info[id].Type {
	case store.HullShape:
		h := s.Shared[id].Hull
		return float32(h.Vertices[h.Support(d.Double())].Dot(d.Double()))
	case store.CylinderShape:
		return float32(g.Half.X*vec.V3{X: d.X, Y: d.Y}.Len()) + float32(g.Half.Z*vec.Abs(d.Z))
	default:
		return d.Abs().Dot(g.Half) + g.Radius
	}
}
