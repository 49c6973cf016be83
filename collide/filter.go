package collide

import "github.com/cubes/cubes/internal/contact"

// bodyPair holds the lesser id in its low half.
type bodyPair uint64

func pairOfBodies(a, b contact.BodyID) bodyPair { return bodyPair(max(a, b))<<32 | bodyPair(min(a, b)) }

// SetFilter changes a geom's category and mask. Its pairs follow in the next
// Broadphase and Narrowphase.
func (s *Space) SetFilter(g contact.GeomID, category, mask uint32) {
	s.geoms[g].category, s.geoms[g].mask = category, mask
	s.refilter(g)
}

// Ignore adds or withdraws one reason for two bodies not to collide.
func (s *Space) Ignore(a, b contact.BodyID, geomsOfA []contact.GeomID, ignore bool) {
	key := pairOfBodies(a, b)
	switch {
	case ignore:
		s.ignored[key]++
	case s.ignored[key] > 1:
		s.ignored[key]--
	default:
		delete(s.ignored, key)
	}
	for _, g := range geomsOfA {
		s.geoms[g].joined = true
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
		return !a.joined && !b.joined || s.ignored[pairOfBodies(a.body, b.body)] == 0
	}
	return false
}
