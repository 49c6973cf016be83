package quickstep

import (
	"github.com/cubes/cubes/solver/internal/kernel"
)

// runContacts runs a stage on part of a colour.
func (s *stepper) runContacts(stage stage, colour, lo, hi int) {
	t, bodies, p := &s.state.Contacts, &s.state.Bodies, &s.params
	overflow := s.contacts.colours[colour].overflow
	for batches, ids := range s.contacts.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			kernel.Prepare(batches, t.Manifold, t.Constraint, bodies.State, s.slots, s.inertias, p)
			pick(overflow, kernel.WarmStartGo, kernel.WarmStart)(batches, s.velocities)
			s.noteNeeds(batches)
		case follow:
			kernel.Follow(batches, s.velocities, s.displacements, p)
		case bounce:
			pick(overflow, kernel.BounceGo, kernel.Bounce)(batches, s.velocities, s.free, s.displacements, p)
			s.noteNeeds(batches)
		case solveWithBias:
			pick(overflow, kernel.SolveContactsGo, kernel.SolveContacts)(batches, s.velocities, s.displacements, p)
		default:
			pick(overflow, kernel.RelaxContactsGo, kernel.RelaxContacts)(batches, s.velocities, p)
			if s.anyNeeds(kernel.NeedsRoll) {
				pick(overflow, kernel.RollGo, kernel.Roll)(batches, s.velocities)
			}
			if stage == relaxAndStore {
				kernel.StoreContacts(batches, t.Manifold, t.Constraint, p)
			}
		}
	}
}

func (s *stepper) noteNeeds(batches []kernel.ContactBatch) {
	var all kernel.Needs
	for k := range batches {
		for _, needs := range &batches[k].Needs {
			all |= needs
		}
	}
	if int32(all)&^s.needs.Load() != 0 {
		s.needs.Or(int32(all))
	}
}

// anyNeeds reports whether some contact needs a kernel. Running one on a contact
// that does not changes nothing, so no island affects another.
func (s *stepper) anyNeeds(needs kernel.Needs) bool { return kernel.Needs(s.needs.Load())&needs != 0 }
