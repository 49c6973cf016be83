package solver

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/colour"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// tidier sorts the awake bodies and the constraints into slabs across the
// scene. Neighbours then lie near each other in memory, and in every sweep a
// worker meets the same bodies, which stay in its own cache.
type tidier struct {
	slabs []uint8 // by body
	keys  []uint8
	spare []contact.BodyID
	rest  int // steps before the next sort
}

const (
	tidyFrom  = 256 // awake bodies
	tidyEvery = 8   // steps, at the most often
	// A sort is due once one constraint in untidyShare is new.
	untidyShare = 16
)

func (s *Stepper) tidy() {
	t, contacts, pins, joints := &s.tidier, &s.contactRows.graph, &s.pinRows.graph, &s.jointRows.graph
	t.rest--
	churn, all := contacts.Churn()+pins.Churn()+joints.Churn(), contacts.Len()+pins.Len()+joints.Len()
	if t.rest > 0 || len(s.awake) < tidyFrom || churn*untidyShare <= max(all, len(s.awake)) {
		return
	}
	t.rest = tidyEvery

	t.slabs, t.keys = contact.Cover(t.slabs, int32(len(s.states))), t.keys[:0]
	t.spare = append(t.spare[:0], s.awake...)
	across, offset := s.slabAxis()
	for _, id := range s.awake {
		t.slabs[id] = uint8(vec.Clamp(s.states[id].Position.Dot(across)+offset, 0, colour.Buckets-1))
		t.keys = append(t.keys, t.slabs[id])
	}
	colour.Scatter(s.awake, t.spare, t.keys)
	for k, id := range s.awake {
		s.slots[id] = kernel.Slot(k + 1)
	}
	contacts.Sort(t.slabs)
	pins.Sort(t.slabs)
	joints.Sort(t.slabs)
}

// slabAxis returns the map from a position to its slab, across the widest
// side of the awake bodies' bounds.
func (s *Stepper) slabAxis() (across vec.V3, offset float32) {
	low, high := vec.Splat(vec.Huge), vec.Splat(-vec.Huge)
	for _, id := range s.awake {
		low, high = low.Min(s.states[id].Position), high.Max(s.states[id].Position)
	}
	size := high.Sub(low)
	switch size.Greatest() {
	case size.X:
		across.X = 1
	case size.Z:
		across.Z = 1
	default:
		across.Y = 1
	}
	across = across.Scale(colour.Buckets / vec.Max(size.Greatest(), 1e-6))
	return across, -low.Dot(across)
}
