package solver

import (
	"github.com/cubes/cubes/internal/contact"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// SetContact fills a slot with an inactive contact that has no history.
func (s *Stepper) SetContact(id contact.ID, a, b contact.BodyID) {
	s.contacts = contact.Cover(s.contacts, id)
	s.contacts[id] = kernel.Contact{A: a, B: b}
}

// SetSurface changes a contact's surface.
func (s *Stepper) SetSurface(id contact.ID, surface *Surface) {
	c, active := &s.contacts[id], s.contactRows.graph.Has(id)
	if active {
		s.tally(c, -1)
	}
	c.Friction, c.FrictionForce = surface.friction()
	c.Bounce, c.BounceVelocity = surface.Bounce, surface.BounceVelocity
	c.ERP, c.CFM = surface.Softness.forKernel()
	c.Motion, c.Rolling = vec.From(surface.Motion), surface.Rolling
	if c.Rolling == 0 {
		c.Roll = vec.V3{}
	}
	if active {
		s.tally(c, 1)
	}
}

// Surface returns a contact's surface.
func (s *Stepper) Surface(id contact.ID) Surface {
	c := &s.contacts[id]
	surface := Surface{
		Friction: c.Friction + c.FrictionForce, FrictionIsForce: c.FrictionForce > 0,
		Bounce: c.Bounce, BounceVelocity: c.BounceVelocity, Motion: c.Motion.Mgl(), Rolling: c.Rolling,
	}
	if surface.Friction == vec.Huge {
		surface.Friction, surface.FrictionIsForce = infinity(), false
	}
	if c.ERP >= 0 {
		surface.Softness = Softness{c.ERP, c.CFM}
	}
	return surface
}

// ActivateContact says whether steps solve a contact. While they do, each of
// its bodies that can be pushed must be awake.
func (s *Stepper) ActivateContact(id contact.ID, active bool) {
	c, graph := &s.contacts[id], &s.contactRows.graph
	switch {
	case active == graph.Has(id):
	case active:
		graph.Add(id, s.pushable(c.A), s.pushable(c.B))
		s.tally(c, 1)
	default:
		graph.Remove(id)
		s.tally(c, -1)
	}
}

// Impulse returns a contact's normal impulse in the last step that solved it.
func (s *Stepper) Impulse(id contact.ID) float32 { return s.contacts[id].Impulse }

// tally counts the contacts that need the sweep for rolling resistance.
func (s *Stepper) tally(c *kernel.Contact, by int) {
	if c.Rolling > 0 {
		s.rolling += by
	}
}

// doContacts runs a stage on part of a colour.
func (s *Stepper) doContacts(stage stage, colour, lo, hi int) {
	set, p := &s.contactRows.sets[colour], &s.params
	for batches, ids := range s.contactRows.runs(colour, lo, hi) {
		switch stage {
		case prepare:
			for k := range batches {
				batches[k].ID = lanesOf(ids, k)
			}
			kernel.Prepare(batches, s.manifolds, s.contacts, s.states, s.slots, s.inertias, p)
			pick(set.shared, kernel.WarmStartGo, kernel.WarmStart)(batches, s.velocities)
			s.noteImpacts(batches)
		case bounce:
			pick(set.shared, kernel.BounceGo, kernel.Bounce)(batches, s.velocities, s.free, s.moves, p)
			s.noteImpacts(batches)
		case push:
			pick(set.shared, kernel.PushGo, kernel.Push)(batches, s.velocities, s.moves, p)
		default:
			pick(set.shared, kernel.RelaxGo, kernel.Relax)(batches, s.velocities, p)
			if s.rolling > 0 {
				pick(set.shared, kernel.RollGo, kernel.Roll)(batches, s.velocities)
			}
			if stage == relaxAndStore {
				kernel.Store(batches, s.manifolds, s.contacts, p)
			}
		}
	}
}

func (s *Stepper) noteImpacts(batches []kernel.ContactBatch) {
	for k := 0; k < len(batches) && !s.impacts.Load(); k++ {
		if batches[k].Impacts != (vec.Ints{}) {
			s.impacts.Store(true)
		}
	}
}
