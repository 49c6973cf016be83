package collide

import (
	"slices"

	"github.com/cubes/cubes/internal/contact"
)

// SetFilter changes a geom's category and mask. Its pairs follow in the next
// Broadphase and Narrowphase.
func (s *Space) SetFilter(g contact.GeomID, category, mask uint32) {
	s.geoms[g].category, s.geoms[g].mask = category, mask
	s.refilter(g)
}

// Ignore adds or withdraws one reason for two bodies not to collide.
func (s *Space) Ignore(a, b contact.BodyID, geomsOfA []contact.GeomID, ignore bool) {
	for len(s.ignored) <= int(max(a, b)) {
		s.ignored = push(s.ignored, nil)
	}
	if ignore {
		s.ignored[a], s.ignored[b] = append(s.ignored[a], b), append(s.ignored[b], a)
	} else {
		s.ignored[a], s.ignored[b] = without(s.ignored[a], b), without(s.ignored[b], a)
	}
	for _, g := range geomsOfA {
		s.refilter(g)
	}
}

func (s *Space) refilter(g contact.GeomID) {
	s.geoms[g].refiltered = true
	s.enqueue(g)
}

// allowed reports whether two geoms may touch.
func (s *Space) allowed(a, b *geom) bool {
	switch {
	case a.body == b.body, a.category&b.mask == 0, b.category&a.mask == 0, a.sensor && b.sensor:
		return false
	case a.dynamic, b.dynamic, a.sensor && !b.static, b.sensor && !a.static:
		return !s.ignores(a.body, b.body)
	}
	return false
}

func (s *Space) ignores(a, b contact.BodyID) bool {
	if int(max(a, b)) >= len(s.ignored) {
		return false
	}
	if len(s.ignored[a]) > len(s.ignored[b]) {
		a, b = b, a
	}
	return slices.Contains(s.ignored[a], b)
}
