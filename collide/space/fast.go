package space

import (
	"github.com/cubes/cubes/collide/internal/kernel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
)

// swing is how turning takes a geom off the straight line of its centre, in the coming
// step. For a turn by θ and a displacement d, no point goes further off than:
//
//	min(θ, 2) r          r the distance from the axis that matters
//	+ min(θ, 2) |d| / 2  if the centre itself goes round
type swing struct {
	distance float32
	sharp    bool // a straight line no longer stands for its arc
}

func swingOf(s *store.State, id store.GeomID) swing {
	geometry, t := &s.Geoms.Geometry[id], &s.Geoms.Transform[id]
	angle, visible := t.AngularDisplacement.Len(), kernel.VisibleTurn(geometry, t.Rotation, t.AngularDisplacement).Len()
	radius := float32(geometry.BoundingRadius * visible / vec.Max(angle, vec.Tiny))
	if goesRound(s, id) {
		radius, visible = radius+float32(0.5*t.Displacement.Len()), angle
	}
	return swing{float32(vec.Min(angle, 2) * radius), visible > kernel.FastTurn}
}

// goesRound reports whether a geom may turn about a point other than its centre.
func goesRound(s *store.State, id store.GeomID) bool {
	return s.Geoms.Geometry[id].Offset.Position != (vec.V3{}) || s.Bodies.Info[s.Geoms.Info[id].Body].Joints > 0
}

// turnsFast reports whether turning spoils a manifold that is made once for the step.
func turnsFast(a, b swing, innerA, innerB float32) bool {
	// Under this share of the size, an error is no more than resting contacts allow.
	const harmless = 0.1
	bends := func(s swing) bool { return s.sharp && s.distance > harmless*vec.Min(innerA, innerB) }
	return bends(a) || bends(b) || a.distance+b.distance > innerA+innerB
}

// ballsApart reports whether the balls about two geoms are over some distance apart.
func ballsApart(geoms *store.GeomTable, a, b store.GeomID, distance float32) bool {
	p, q := &geoms.Geometry[a], &geoms.Geometry[b]
	distance += p.BoundingRadius + p.Radius + q.BoundingRadius + q.Radius
	return geoms.Info[b].Type != store.PlaneShape && geoms.Transform[a].Position.Sub(geoms.Transform[b].Position).LenSq() > distance*distance
}

// passEachOther reports whether the balls about two geoms stay apart for the coming step.
func passEachOther(s *store.State, a, b store.GeomID) bool {
	p, q := &s.Geoms.Transform[a], &s.Geoms.Transform[b]
	offset, displacement := p.Position.Sub(q.Position), p.Displacement.Sub(q.Displacement)
	when := vec.Clamp(-offset.Dot(displacement)/(displacement.LenSq()+vec.Tiny), 0, 1)
	reach := outerReach(s, a) + outerReach(s, b)
	return offset.AddScaled(displacement, when).LenSq() > reach*reach
}

// outerReach bounds how far from the straight line of its centre a geom may touch.
func outerReach(s *store.State, id store.GeomID) float32 {
	t := &s.Geoms.Transform[id]
	reach := t.BoundingRadius + s.Geoms.Geometry[id].Radius + t.Margin
	if turn := t.AngularDisplacement.LenSq(); turn > kernel.FastTurn*kernel.FastTurn && goesRound(s, id) {
		reach += float32(0.5 * vec.Min(vec.Sqrt(turn), 2) * t.Displacement.Len())
	}
	return reach
}
