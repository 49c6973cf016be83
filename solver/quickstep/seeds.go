package quickstep

import (
	"github.com/cubes/cubes/internal/store"
	"github.com/cubes/cubes/internal/vec"
	"github.com/cubes/cubes/solver/internal/kernel"
)

// The sweeps let a constraint yield by 0.9 h² K F under a force F. These say when
// that is too much, from the state alone.
const (
	// maxStrain is the most that a contact may yield, as a share of the lighter
	// body's half thickness. Each of its points bears a part, so this is generous.
	maxStrain = 0.03
	// A column of height H and half width r buckles once its lowest contact's
	// strain times (H / r)² is about 16.
	maxSlenderStrain = 4
	// tumblingSpeed is between two bodies of an island, in m/s.
	tumblingSpeed = 2
	// A choice lasts this many steps after its cause, so that it does not flicker.
	holdSteps = 30
	// A survey visits a whole island. One that excuses a mild strain holds for this many ticks.
	surveyEvery = 16
)

func (s *stepper) seedFromContacts() {
	causes := kernel.Strained | kernel.Outweighed
	if s.jointBatchCount() > 0 {
		causes |= kernel.NeedsBounce
	}
	if !s.anyNeeds(causes) {
		return
	}
	for k := range s.contacts.count {
		if s.batchNeeds[k]&causes == 0 {
			continue
		}
		batch := s.contacts.at(k)
		for lane, needs := range &batch.Needs {
			if needs&causes != 0 && batch.ID[lane] != 0 {
				s.seedFromContact(batch.ID[lane], batch.Strain(lane), needs)
			}
		}
	}
}

func (s *stepper) seedFromContact(id store.ContactID, strain float32, needs kernel.Needs) {
	state, contact := s.state, &s.state.Contacts.Constraint[id]
	island := state.Bodies.Info[state.Contacts.Colouring.Place[id].Body].Island
	if needs&kernel.Outweighed == 0 && state.Islands.Info[island].Size > maxWhole {
		return
	}
	light := s.lighterOf(contact.A, contact.B)
	struck := needs&kernel.NeedsBounce != 0 && contact.Surface.Bounce == 0 && state.Bodies.Info[light].Joints > 0 && s.isFragile(island)
	if struck || needs&kernel.Outweighed != 0 && s.isBetween(light) {
		s.stiff.seeds = append(s.stiff.seeds, light)
		return
	}
	if needs&kernel.Strained == 0 || state.Islands.Info[island].Size > maxWhole {
		return
	}
	if state.Bodies.Info[light].Joints > 0 && !s.isSurveyDue(island) {
		return
	}
	load := s.survey(island)
	if load.heap || load.tumbling && !load.driven || load.jointed && state.Islands.Info[island].Size > maxWholeMixed {
		return
	}
	var force float32
	for _, point := range state.Contacts.Manifold[id].NormalForce {
		force += point
	}
	// The rest is an impact, and will pass.
	strain *= vec.Min(load.weight/force, 1)
	height := load.top + state.Bodies.State[light].Position.Dot(s.params.Gravity.Unit())
	width := state.Geoms.Transform[state.Bodies.Info[light].FirstGeom].BoundingRadius / 1.7
	if strain > maxStrain || !load.jointed && strain*height*height > maxSlenderStrain*width*width && width > 0 {
		s.stiff.seeds = append(s.stiff.seeds, light)
	}
}

// isFragile reports whether a blow would stretch an island's joints, so that they throw it
// back. That is so in a small mechanism, and among unlike masses.
func (s *stepper) isFragile(id store.IslandID) bool {
	size := s.state.Islands.Info[id].Size
	return size <= alwaysWhole || size <= maxWhole && s.isSurveyDue(id) && s.survey(id).unlike
}

func (s *stepper) lighterOf(a, b store.BodyID) store.BodyID {
	if dynamics := s.state.Bodies.Dynamics; dynamics[a].InvMass < dynamics[b].InvMass {
		return b
	}
	return a
}

// isBetween reports whether a body has constraints with two others, and so may be
// crushed or stretched.
func (s *stepper) isBetween(body store.BodyID) bool {
	first := store.BodyID(-1)
	if s.state.Bodies.LockOf(body)&store.LinearLocks != 0 {
		first = body // which stands for whatever holds the lock
	}
	for next := range s.state.Neighbours(body) {
		if first >= 0 && next != first {
			return true
		}
		first = next
	}
	return false
}

func (s *stepper) survey(id store.IslandID) *islandLoad {
	c, state := &s.stiff, s.state
	c.islands = store.Cover(c.islands, id)
	load := &c.islands[id]
	if load.known {
		return load
	}
	*load, c.surveyed = islandLoad{known: true, top: -vec.Huge}, append(c.surveyed, id)
	gravity, down := s.params.GravityLength, s.params.Gravity.Unit()
	lightest, heaviest := float32(0), float32(vec.Huge) // inverse masses
	first := &state.Bodies.State[state.Islands.Info[id].First]
	for body := range state.BodiesOf(id) {
		load.tumbling = load.tumbling || state.Bodies.State[body].Velocity.Sub(first.Velocity).LenSq() > tumblingSpeed*tumblingSpeed
		dynamics := &state.Bodies.Dynamics[body]
		lightest, heaviest = vec.Max(lightest, dynamics.InvMass), vec.Min(heaviest, dynamics.InvMass)
		load.weight += gravity*vec.Abs(state.Bodies.OptionsOf(body).GravityScale)/dynamics.InvMass + dynamics.Force.Len()
		load.top = vec.Max(load.top, -state.Bodies.State[body].Position.Dot(down))
		load.jointed = load.jointed || state.Bodies.Info[body].Joints > 0
		if state.Joints.AnyDriven && s.isDriven(body) {
			load.weight, load.driven = vec.Huge, true
		}
	}
	load.unlike = lightest > kernel.MaxMassRatio*heaviest
	load.heap = load.jointed && !load.driven && !load.unlike && s.isHeap(id)
	if island := &state.Islands.Info[id]; load.heap || load.tumbling && load.jointed && !load.driven && !load.unlike {
		island.SurveyAt = state.Tick + surveyEvery
	}
	return load
}

// isDriven reports whether a motor works on a body.
func (s *stepper) isDriven(body store.BodyID) bool {
	for joint := range s.state.JointsOf(body) {
		for _, axis := range s.state.Joints.AxesOf(joint) {
			if axis.MaxForce > 0 && axis.Velocity != 0 {
				return true
			}
		}
	}
	return false
}

func (c *chooser) forgetSurveys() {
	for _, id := range c.surveyed {
		c.islands[id] = islandLoad{}
	}
	c.surveyed = c.surveyed[:0]
}

// isHeap reports whether an island is jointed bodies that lie on things, as ragdolls do.
// There no yield adds up along a chain, and the direct solver could take only the joints.
func (s *stepper) isHeap(id store.IslandID) bool {
	size, ends := s.state.Islands.Info[id].Size, int32(0)
	if size <= alwaysWhole {
		return false
	}
	for body := range s.state.BodiesOf(id) {
		for contact := range s.state.ContactsOf(body) {
			if s.state.Contacts.Colouring.Has(contact) {
				ends++
			}
		}
		if ends > size/2 {
			return true
		}
	}
	return false
}

// isSurveyDue reports whether to look into a mild strain now.
func (s *stepper) isSurveyDue(id store.IslandID) bool {
	return s.state.Islands.Info[id].SurveyAt <= s.state.Tick
}
