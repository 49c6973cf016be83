package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// Collider makes fast pairs' manifolds again within a step. It is given two states for
// each, and tells by id which of their contacts then touch.
type Collider interface {
	Recollide(fast []store.FastPair, states []store.BodyState, substep float32) (touching []bool)
}

// rebuildFastPairs gives the fast pairs the manifolds and rows of the coming seconds.
func (s *stepper) rebuildFastPairs(seconds float32) {
	if s.runPlan(); s.collider == nil {
		s.collider = s.newCollider()
	}
	t, p := &s.state.Contacts, &s.params
	s.fastStates = s.fastStates[:0]
	for _, fast := range s.bin.fast {
		var bodies *store.ContactConstraint
		for id := range s.state.ContactsOfPair(fast.Pair) {
			if t.Colouring.Has(id) {
				batch, lane, _ := s.laneOfContact(id)
				kernel.Unload(batch, lane, t.Manifold, t.Constraint, s.velocities, p)
				bodies = &t.Constraint[id]
			}
		}
		s.fastStates = append(s.fastStates, s.stateNow(bodies.A), s.stateNow(bodies.B))
	}
	touching := s.collider.Recollide(s.bin.fast, s.fastStates, seconds)
	for k, fast := range s.bin.fast {
		a, b := &s.fastStates[2*k], &s.fastStates[2*k+1]
		for id := range s.state.ContactsOfPair(fast.Pair) {
			if !t.Colouring.Has(id) {
				continue
			}
			batch, lane, scalar := s.laneOfContact(id)
			manifold := &t.Manifold[id]
			switch {
			case touching[id]:
			case kernel.IsApart(batch, lane):
				continue
			default:
				t.ForgetImpulses(id)
				manifold = &t.Manifold[0]
			}
			needs := kernel.Rebuild(batch, lane, manifold, &t.Constraint[id], a, b, s.inertias, s.displacements, p)
			s.batchNeeds[s.contacts.placeOf(id)/vec.Lanes] |= needs
			s.needs.Or(int32(needs))
			if scalar != nil {
				scalar.Adapt(batch, lane, s.state, p)
			}
			kernel.WarmStartLane(batch, lane, s.velocities)
		}
	}
	s.holdLocks(holdVelocities)
}

// laneOfContact is for a contact that is about to get new rows. Scalar is nil for most.
func (s *stepper) laneOfContact(id store.ContactID) (batch *kernel.ContactBatch, lane int, scalar *kernel.ScalarContact) {
	if g := &s.scalar; int(id) < len(g.placeOf) && g.placeOf[id] != 0 {
		at := int(g.placeOf[id] - 1)
		return &g.batches[at/vec.Lanes], at % vec.Lanes, &g.contacts[at]
	}
	batch, lane = s.contacts.laneOf(id)
	return batch, lane, nil
}

func (s *stepper) stateNow(id store.BodyID) store.BodyState {
	slot := s.slots[id]
	return kernel.StateNow(&s.state.Bodies.State[id], &s.free[slot], &s.displacements[slot])
}
