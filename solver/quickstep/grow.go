package quickstep

import (
	"slices"

	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/direct"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// growSystem makes a system of the constraints around a seed, if the budget allows.
func (s *stepper) growSystem(seed store.BodyID) {
	c, state := &s.stiff, s.state
	island := &state.Islands.Info[state.Bodies.Info[seed].Island]
	if island.RetryAt > state.Tick || c.cost > maxTotalCost {
		return
	}
	c.systems = slices.Grow(c.systems, 1)
	spare := &c.systems[:len(c.systems)+1][len(c.systems)]
	if *spare == nil {
		*spare = new(stiffSystem)
	}
	t := *spare
	for _, whole := range [...]bool{true, false} {
		if whole && island.Size > maxWhole {
			continue
		}
		s.flood(t, seed, whole)
		empty := len(t.contacts)+len(t.joints) == 0
		fits := !empty && (!whole || s.suitsWhole(t)) && s.order(t)
		if fits {
			s.take(t)
		}
		for _, id := range t.bodies {
			c.indexOf[id] = 0
		}
		if fits || empty {
			return
		}
	}
	island.RetryAt = state.Tick + retryAfter
}

// suitsWhole turns down ragdolls and their like. Many joints among many contacts take
// many rounds, and among like masses the sweeps do well enough with the contacts.
func (s *stepper) suitsWhole(t *stiffSystem) bool {
	if n := len(t.Bodies); n <= alwaysWhole || len(t.joints) == 0 {
		return true
	}
	least, most := float32(vec.Huge), float32(0)
	for _, id := range t.bodies {
		invMass := s.state.Bodies.Dynamics[id].InvMass
		least, most = min(least, invMass), max(most, invMass)
	}
	if most <= kernel.MaxMassRatio*least {
		return len(t.contacts) <= len(t.Bodies)/4
	}
	return len(t.Bodies) <= maxWholeMixed || len(t.contacts) <= len(t.Bodies)/2
}

// flood gathers the constraints that a seed reaches: all of them, or else the
// joints and the strained contacts.
func (s *stepper) flood(t *stiffSystem, seed store.BodyID, whole bool) {
	c, state := &s.stiff, s.state
	t.bodies, t.contacts, t.joints, t.whole = append(t.bodies[:0], seed), t.contacts[:0], t.joints[:0], true
	c.indexOf[seed] = 1
	// reach reports whether a constraint with the kth body is new to the system.
	reach := func(k int, other store.BodyID) bool {
		if state.Bodies.IsDynamic(other) && c.indexOf[other] == 0 {
			t.bodies = append(t.bodies, other)
			c.indexOf[other] = int32(len(t.bodies))
		}
		return c.indexOf[other] == 0 || int(c.indexOf[other]) > k+1
	}
	room := maxRegion
	for k := 0; k < len(t.bodies); k++ { //nolint:intrange // the list grows
		body := t.bodies[k]
		jointsOnly := !whole && state.Bodies.Info[body].Joints > 0 && !s.isOutweighed(body)
		for id := range state.JointsOf(body) {
			if other := state.Joints.Other(id, body); c.taken[other] {
				t.whole = false
			} else if reach(k, other) {
				t.joints = append(t.joints, id)
			}
		}
		for id := range state.ContactsOf(body) {
			if !state.Contacts.Colouring.Has(id) || s.contacts.count == 0 {
				continue
			}
			contact := &state.Contacts.Constraint[id]
			other := contact.A ^ contact.B ^ body
			fresh := state.Bodies.IsDynamic(other) && c.indexOf[other] == 0
			if c.taken[other] || jointsOnly || !whole && (!s.bearsLoad(id, other, k == 0) || fresh && room == 0) {
				t.whole = false
			} else if reach(k, other) {
				t.contacts = append(t.contacts, id)
				if fresh {
					room--
				}
			}
		}
	}
	t.Bodies = store.Sized(t.Bodies, len(t.bodies))
}

// isOutweighed reports whether a far heavier body presses on this one.
func (s *stepper) isOutweighed(body store.BodyID) bool {
	contacts := &s.state.Contacts
	for id := range s.state.ContactsOf(body) {
		if contacts.Colouring.Has(id) && s.contacts.count > 0 {
			batch, lane := s.contacts.laneOf(id)
			if batch.Needs[lane]&kernel.Outweighed != 0 && s.lighterOf(contacts.Constraint[id].A, contacts.Constraint[id].B) == body {
				return true
			}
		}
	}
	return false
}

// bearsLoad reports whether a contact belongs in a region.
func (s *stepper) bearsLoad(id store.ContactID, other store.BodyID, ofSeed bool) bool {
	batch, lane := s.contacts.laneOf(id)
	return ofSeed || !s.state.Bodies.IsDynamic(other) || batch.Strain(lane) > maxStrain/2 || batch.Needs[lane]&kernel.Outweighed != 0
}

// order numbers the constraints' bodies, and reports whether the system is cheap enough.
func (s *stepper) order(t *stiffSystem) bool {
	c, state, n := &s.stiff, s.state, len(t.Bodies)
	t.Pattern.Reset(n)
	t.Constraints = store.Sized(t.Constraints, len(t.contacts)+len(t.joints))
	index := func(body store.BodyID) int32 {
		if c.indexOf[body] == 0 {
			t.bodies = append(t.bodies, body)
			c.indexOf[body] = int32(len(t.bodies))
		}
		return c.indexOf[body] - 1
	}
	for k := range t.Constraints {
		constraint := &t.Constraints[k]
		if k < len(t.contacts) {
			contact := &state.Contacts.Constraint[t.contacts[k]]
			*constraint = direct.Constraint{A: index(contact.A), B: index(contact.B)}
		} else {
			joint := &state.Joints.Constraint[t.joints[k-len(t.contacts)]]
			constraint.A, constraint.B = index(joint.A), index(joint.B)
		}
		if int(max(constraint.A, constraint.B)) < n {
			t.Pattern.Join(constraint.A, constraint.B)
		}
	}
	const chainCost = 3 // for each body
	limit := chainCost*n + maxFillCost
	t.cost = t.Pattern.Order(limit)
	return t.cost <= limit
}

// take moves a system's constraints out of the sweeps.
func (s *stepper) take(t *stiffSystem) {
	c := &s.stiff
	c.systems, c.cost = append(c.systems, t), c.cost+t.cost
	for _, id := range t.bodies[:len(t.Bodies)] {
		c.taken[id] = true
	}
	for k, id := range t.contacts {
		batch, lane := s.contacts.laneOf(id)
		batch.Vacate(lane, s.velocities)
		c.contactAt[id] = stiffLane{t, k}
	}
	for _, id := range t.joints {
		s.vacateJoint(id)
	}
}

// giveUpUnsettled hands back to the sweeps, for a while, the islands whose systems
// are large and mostly failed to settle. They are heaps in motion, where the direct
// solver costs much and gains little.
func (s *stepper) giveUpUnsettled() {
	const leastContacts = 16
	for _, t := range s.stiff.systems {
		island := s.state.Bodies.Info[t.bodies[0]].Island
		mechanism := len(t.joints) > 0 && len(t.Bodies) <= maxWholeMixed // the sweeps might blow it up
		if !mechanism && len(t.contacts) >= leastContacts && 2*t.Unsettled > s.request.substeps && s.survey(island).tumbling {
			s.state.Islands.Info[island].RetryAt = s.state.Tick + retryAfter/2
		}
	}
	s.stiff.forgetSurveys()
}
