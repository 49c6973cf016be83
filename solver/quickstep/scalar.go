package quickstep

import (
	"github.com/cubes/cubes/internal/parallel"
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// scalarContacts is the contacts that kernel.IsScalar takes from the vector kernels
// for one step. Every sweep solves them after the colours, on one thread.
type scalarContacts struct {
	ids      []store.ContactID
	batches  []kernel.ContactBatch
	contacts []kernel.ScalarContact
	placeOf  []int32 // by contact: one past its place in ids, or zero
}

// mayBeScalar reports whether the world has anything that makes a contact scalar.
func (s *stepper) mayBeScalar() bool {
	return s.state.Bodies.WithOptions > 0 || len(s.state.Contacts.Anisotropy) > 0
}

// takeScalar keeps the order of the colours, so that no island affects another.
func (s *stepper) takeScalar() {
	g, state := &s.scalar, s.state
	for _, id := range g.ids {
		g.placeOf[id] = 0
	}
	if g.ids, g.batches = g.ids[:0], g.batches[:0]; !s.mayBeScalar() {
		return
	}
	g.placeOf = store.Cover(g.placeOf, int32(len(state.Contacts.Info)))
	for k := range s.contacts.count {
		batch := s.contacts.at(k)
		for lane, id := range batch.ID {
			if id != 0 && kernel.IsScalar(batch, lane, state) {
				batch.Vacate(lane, s.velocities)
				g.ids = append(g.ids, id)
				g.placeOf[id] = int32(len(g.ids))
			}
		}
	}
	g.batches, g.contacts = store.Sized(g.batches, vec.Batches(len(g.ids))), store.Sized(g.contacts, len(g.ids))
	for k := range g.batches {
		g.batches[k].ID = lanesOf(g.ids, k)
	}
	kernel.Prepare(g.batches, state.Contacts.Manifold, state.Contacts.Constraint, state.Bodies.State, s.slots, s.inertias, &s.params)
	for k := range g.contacts {
		g.contacts[k].Adapt(&g.batches[k/vec.Lanes], k%vec.Lanes, state, &s.params)
		kernel.WarmStartLane(&g.batches[k/vec.Lanes], k%vec.Lanes, s.velocities)
	}
}

func (s *stepper) scheduleScalar(stage stage) {
	if len(s.scalar.ids) > 0 {
		s.schedule(task{(*stepper).runScalar, stage, 0}, parallel.Loop{N: 1, Grain: 1})
	}
}

func (s *stepper) runScalar(stage stage, _, _, _ int) {
	g, p := &s.scalar, &s.params
	switch stage {
	case follow:
		kernel.Follow(g.batches, s.velocities, s.displacements, p)
	case search, scale, measure, keep:
		s.reviewContacts(stage, g.batches, true)
	default:
		s.sweepScalar(stage)
	}
}

func (s *stepper) sweepScalar(stage stage) {
	g, p := &s.scalar, &s.params
	for k := range g.contacts {
		switch contact := &g.contacts[k]; stage {
		case bounce:
			contact.Bounce(s.velocities, s.free, s.displacements, p)
		case solveWithBias:
			contact.Solve(s.velocities, s.displacements, p)
		default:
			contact.Relax(s.velocities, p)
		}
	}
	if stage == bounce {
		s.noteNeeds(g.batches, nil)
	}
}

// holdLocks schedules holdVelocities or holdImpacts, if any body may have a lock.
func (s *stepper) holdLocks(stage stage) {
	if s.state.Bodies.WithOptions > 0 {
		s.scheduleBodies(stage)
	}
}
