package collide

import (
	"github.com/cubes/cubes/internal/contact"
)

// Cast calls visit for each geom whose category meets the mask and which the
// ray enters. If visit returns true, the ray ends at that hit from then on.
func (s *Space) Cast(ray Ray, mask uint32, visit func(contact.GeomID, Hit) (closer bool)) error {
	line, err := ray.inner()
	if err != nil {
		return err
	}
	try := func(id int32) {
		g := contact.GeomID(id)
		if s.geoms[g].category&mask == 0 {
			return
		}
		target := s.solid(g)
		if hit, ok := target.cast(&line); ok && visit(g, hit) {
			line.Length = hit.Distance
		}
	}
	s.flushTrees()
	for _, plane := range s.planes {
		try(int32(plane))
	}
	s.static.Cast(&line, try)
	s.moving.Cast(&line, try)
	return nil
}

// Overlap calls visit for each geom whose category meets the mask and which
// shares a point with the shape. A plane finds no other plane.
func (s *Space) Overlap(shape Shape, pose Pose, mask uint32, visit func(contact.GeomID)) error {
	probe, err := newSolid(shape, pose)
	if err != nil {
		return err
	}
	try := func(id int32) {
		g := contact.GeomID(id)
		if s.geoms[g].category&mask == 0 {
			return
		}
		if target := s.solid(g); overlaps(&probe, &target) {
			visit(g)
		}
	}
	s.flushTrees()
	for _, plane := range s.planes {
		try(int32(plane))
	}
	low, high := probe.bounds()
	s.static.Each(low, high, try)
	s.moving.Each(low, high, try)
	return nil
}
